/* The pictures of any texture that moves, by the tick. It is reference-counted, owns its timeline,
 * and may be used from any thread. */
#pragma once

#include "sim/wg-timeline.h"

typedef struct _WgMovingTexture WgMovingTexture;

/* Takes ownership of `timeline`, whose first texture it shows. */
WgMovingTexture *wg_moving_texture_new (WgTimeline *timeline);
WgMovingTexture *wg_moving_texture_ref (WgMovingTexture *self);
void wg_moving_texture_unref (WgMovingTexture *self);

/* Returns a new reference to the picture at that time. At tick 0, water and fire have run as far as
 * for a thumbnail. It may take long. */
WgImage *wg_moving_texture_dup_picture (WgMovingTexture *self,
                                        guint tick,
                                        GCancellable *cancellable);
