/* The stages of a moving texture, in frames that share one camera. A stage's panel has the stage
 * as its id. The subject is a WgSimScene. */
#pragma once

#include "render/view/wg-view.h"
#include "sim/wg-sim-frame.h"

#define WG_ALL_STAGES WG_N_STAGES
/* Ours, theirs and the mask follow on from the first; the frames of a film strip from the second.
 */
#define WG_PANEL_DIFFERENCE 200
#define WG_PANEL_FILM 300

typedef struct
{
  WgSimFrame *frame;
  int stage; /* a WgStage or WG_ALL_STAGES; one that does not apply shows the result */
  gboolean beside_result;
  gboolean relief;
  gboolean markers;
  guint32 chosen_slot; /* the id of a drop or spark, which is marked even without the others */
  WgSpot pinned;
  /* Ours, theirs, and where they differ. Shown in place of the stages unless NULL. */
  WgImage *difference[3];
} WgSimScene;

extern const WgView wg_sim_view;

/* The pixel of the result that lies at a spot. FALSE for a spot that is in no picture of it. */
gboolean wg_sim_scene_find_pixel (const WgSimScene *scene, WgSpot spot, int *x, int *y);
/* The id of the marked drop or spark nearest to a pixel and within `radius` of it, or 0. */
guint32 wg_sim_scene_find_slot (const WgSimScene *scene, int x, int y, int radius);
