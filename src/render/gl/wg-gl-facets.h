/* Meshes on the GL back end. GL only covers each facet's box; the shader decides every pixel. */
#pragma once

#include "render/gl/wg-gl-textures.h"
#include "render/wg-drawing.h"

typedef struct _WgGlFacets WgGlFacets;

WgGlFacets *wg_gl_facets_new (void);
void wg_gl_facets_free (WgGlFacets *self);

/* Whether its images and its facets fit textures of this side. */
gboolean wg_gl_facets_fit (const WgFacets *facets, int max_texture_side);
/* The bound framebuffer is lent a depth buffer meanwhile. The scissor must be set already. */
gboolean wg_gl_facets_draw (WgGlFacets *self,
                            WgGlTextures *textures,
                            const WgDrawing *drawing,
                            const WgFacets *facets,
                            GError **error);
