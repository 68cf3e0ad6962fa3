/* The stages of a moving texture, in frames that share one camera. A stage's panel has the stage
 * as its id. The subject is a WgSimScene. */
#pragma once

#include "render/view/wg-view.h"
#include "unreal/water/compare/wg-reference.h"

#define WG_ALL_STAGES WG_N_STAGES
/* In a comparison these two follow our own stage. */
#define WG_PANEL_THEIRS 200
#define WG_PANEL_DIFFERENCE 201
/* The frames of a film strip count on from this. */
#define WG_PANEL_FILM 300

/* Everything in it is borrowed. */
typedef struct
{
  WgSimFrame *frame;
  int stage; /* a WgStage or WG_ALL_STAGES; one that does not apply shows the result */
  gboolean beside_result;
  gboolean relief;
  gboolean markers;
  guint32 chosen_slot; /* the id of a drop or spark, which is marked even without the others */
  WgSpot pinned;
  gboolean is_comparing;
  const char *their_title;  /* if so */
  const WgStepCheck *check; /* of the frame; NULL while it is not known */
} WgSimScene;

extern const WgView wg_sim_view;

/* Returns the stage that is really on show, or WG_ALL_STAGES. The scene must have a frame. */
int wg_sim_scene_get_stage (const WgSimScene *scene);
/* Finds the pixel of the result that lies at a spot. Returns FALSE for a spot that is in no picture
 * of it. */
gboolean wg_sim_scene_find_pixel (const WgSimScene *scene, WgSpot spot, int *x, int *y);
/* Returns the id of the marked drop or spark nearest to a pixel and within `radius` of it, or 0. */
guint32 wg_sim_scene_find_slot (const WgSimScene *scene, int x, int y, int radius);
