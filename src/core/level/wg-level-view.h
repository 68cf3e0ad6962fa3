/* The views of a level: from inside or as a plan, and of the selected face alone. The subject of
 * both is a WgLevelViewSettings, which borrows what it names. */
#pragma once

#include "core/level/wg-level.h"

#define WG_LEAST_BRIGHTNESS 0.25
#define WG_MOST_BRIGHTNESS 8

typedef struct
{
  WgLevel *level;
  WgModel *frame;
  const WgLevelMode *mode;
  WgCamera home; /* where the camera is until the user moves it */
  WgLevelItem selected;
  WgOverlay *highlight;        /* of that item; may be NULL */
  const WgLevelLayer *changes; /* from a comparison; may be NULL */
  guint layers;                /* a bit for each of the level's layers that is shown */
  double brightness;
  double field_of_view; /* in degrees across, or 0 for a right angle across the longer side */
  gboolean is_plan;
  double cut; /* the height above which the plan shows nothing */
  double key; /* of its doors and lifts */
} WgLevelViewSettings;

extern const WgView wg_level_view, wg_level_face_view;

/* Returns settings for the level's default mode, from its start, with its scenery alone and nothing
 * selected.
 */
WgLevelViewSettings wg_level_view_make_settings (WgLevel *level, WgModel *frame);
/* Returns what a spot of the first view shows. */
WgLevelItem wg_level_view_identify (const WgLevelViewSettings *view, const WgSpot *spot);
/* Returns the spot of the plan that a point is at. */
WgSpot wg_level_view_find_in_plan (const WgLevelViewSettings *view, WgVector point);
