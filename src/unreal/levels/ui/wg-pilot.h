/* The fly and orbit cameras: pointer and keys on a viewport move the pose of its scene. Without a
 * GPU it lowers the scene's resolution for as long as they do. */
#pragma once

#include "shell/widgets/wg-viewport.h"
#include "unreal/levels/wg-level-view.h"

typedef struct
{
  gboolean orbits;
  double reach; /* from the eye to what it orbits */

  /*< private >*/
  WgViewport *viewport;
  WgLevelScene *scene;
  double dragged[2];
  gboolean dragging;
  guint held; /* a bit for each key */
  gboolean hurries;
  guint callback;
  gint64 last_frame;
  gint64 last_move;
} WgPilot;

/* PILOT and SCENE must outlive VIEWPORT. */
void wg_pilot_attach (WgPilot *pilot, WgViewport *viewport, WgLevelScene *scene);
/* Orbits, from now on, whatever is straight ahead. */
void wg_pilot_find_pivot (WgPilot *pilot);
/* Moves ahead, as so many clicks of the wheel do. */
void wg_pilot_approach (WgPilot *pilot, double clicks);
