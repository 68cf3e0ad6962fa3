/* Something that can be shown over a level and switched off again, such as its markers. A layer
 * owns its overlay and its keys, and never changes once a level has it. */
#pragma once

#include "render/wg-overlay.h"

#define WG_NO_LIST (-1)

/* One entry of a legend. */
typedef struct
{
  char *text;
  WgColour colour;
} WgLevelKey;

typedef struct
{
  const char *name;  /* static; for the window's action and for --show */
  const char *title; /* static and translated */
  WgOverlay *overlay;
  int list;             /* the one whose rows its markers' ids are, or WG_NO_LIST */
  gboolean is_for_plan; /* it lies over the plan, and over no other view */
  gboolean
      is_scenery; /* it is part of the level, which arranges it, and is shown unless it is hidden */
  gboolean is_off_at_first; /* even in the window */
  GArray *keys;             /* WgLevelKey */
} WgLevelLayer;

/* Takes ownership of `overlay`. */
WgLevelLayer *wg_level_layer_new (const char *name, const char *title, WgOverlay *overlay);
void wg_level_layer_free (WgLevelLayer *layer);
/* Takes ownership of `text`. */
void wg_level_layer_add_key (WgLevelLayer *layer, char *text, WgColour colour);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLevelLayer, wg_level_layer_free)
