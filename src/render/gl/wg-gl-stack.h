/* Stacks on the GL back end. It owns its program and its buffers, and borrows all else. */
#pragma once

#include "render/gl/wg-gl-cache.h"
#include "render/wg-drawing.h"

typedef struct _WgGlStacks WgGlStacks;

WgGlStacks *wg_gl_stacks_new (void);
void wg_gl_stacks_free (WgGlStacks *self);

/* The scissor must be set already. */
gboolean wg_gl_stacks_draw (WgGlStacks *self,
                            WgGlCache *cache,
                            const WgDrawing *drawing,
                            const WgStack *stack,
                            GError **error);
