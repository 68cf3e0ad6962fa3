/* Worlds on the GL back end. It owns its programs and its samplers, and borrows all else. */
#pragma once

#include "render/gl/wg-gl-cache.h"
#include "render/wg-drawing.h"

typedef struct _WgGlWorlds WgGlWorlds;

WgGlWorlds *wg_gl_worlds_new (void);
void wg_gl_worlds_free (WgGlWorlds *self);

/* Returns whether its images fit textures of this side. */
gboolean wg_gl_world_fits (const WgWorld *world, int max_texture_side);
gboolean wg_gl_worlds_draw (WgGlWorlds *self,
                            WgGlCache *cache,
                            const WgDrawing *drawing,
                            const WgWorld *world,
                            GError **error);
