/* The world of a map as a model: one mesh, whose faces are the surfaces. */
#pragma once

#include "model/wg-model.h"
#include "unreal/levels/wg-lightmaps.h"

/* The marks of its materials. */
typedef enum
{
  WG_MARK_DETAIL = 1 << 0,
  WG_MARK_MACRO = 1 << 1,
  WG_MARK_PORTAL = 1 << 2,
  WG_MARK_REPLACED = 1 << 3,
} WgUnrealMark;

/* Returns a new model, in which nothing has begun to move. The world's pictures must be loaded.
 * `places` are from wg_lightmaps_place (). The world must outlive the model's records. */
WgModel *wg_unreal_model_new (const WgUnrealWorld *world, const GArray *places);
/* Returns a new frame of such a model. It runs the water as far as `tick`, so it may take long. The
 * frame's data is its WgAnimationFrame. */
WgModel *wg_unreal_model_make_frame (WgModel *model,
                                     const WgUnrealWorld *world,
                                     guint tick,
                                     GCancellable *cancellable);
