/* The world of a map as a model: one mesh, whose faces are the surfaces. */
#pragma once

#include "model/wg-model.h"
#include "unreal/actors/wg-actors.h"
#include "unreal/levels/wg-lightmaps.h"

/* Returns a new model, in which nothing has begun to move. The world's pictures must be loaded.
 * `places` are from wg_lightmaps_place (). The world and the actors must outlive the model.
 * `mover_meshes` gets a new mesh for each mover, which takes the model's materials, and is placed
 * by wg_mover_move (). */
WgModel *wg_unreal_model_new (const WgUnrealWorld *world,
                              const WgActors *actors,
                              const GArray *places,
                              GPtrArray *mover_meshes);
/* Returns a new frame of such a model. It runs the water as far as `tick`, so it may take long. The
 * frame's data is its WgAnimationFrame. */
WgModel *wg_unreal_model_make_frame (WgModel *model,
                                     const WgUnrealWorld *world,
                                     guint tick,
                                     GCancellable *cancellable);
