/* Facets on the GL back end. GL only covers each facet's box, and the shader decides every pixel.
 * It owns its programs and its buffers, and borrows all else. */
#pragma once

#include "render/gl/wg-gl-cache.h"
#include "render/wg-drawing.h"

typedef struct _WgGlFacets WgGlFacets;

WgGlFacets *wg_gl_facets_new (void);
void wg_gl_facets_free (WgGlFacets *self);

/* Returns whether the facets and their images fit textures of this side. */
gboolean wg_gl_facets_fit (const WgFacets *facets, int max_texture_side);
/* The bound framebuffer is lent a depth buffer meanwhile. The scissor must be set already. */
gboolean wg_gl_facets_draw (WgGlFacets *self,
                            WgGlCache *cache,
                            const WgDrawing *drawing,
                            const WgFacets *facets,
                            GError **error);
