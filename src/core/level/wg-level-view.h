/* The views of a level: from inside, and of the selected face alone. The subject of both is a
 * WgLevelViewSettings, which borrows what it names. */
#pragma once

#include "core/level/wg-level.h"

typedef struct
{
  WgLevel *level;
  WgModel *frame;
  const WgLevelMode *mode;
  WgCamera home; /* where the camera is until the user moves it */
  int selected;  /* a face, or WG_NO_FACE */
} WgLevelViewSettings;

/* The `y` of a spot of the first is a face. */
extern const WgView wg_level_view, wg_level_face_view;

/* Returns settings for the level's default mode, from its start, with nothing selected. */
WgLevelViewSettings wg_level_view_make_settings (WgLevel *level, WgModel *frame);
