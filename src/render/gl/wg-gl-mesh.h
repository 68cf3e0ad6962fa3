/* Meshes on the GL back end. GL only covers each facet's box; the shader decides every pixel. */
#pragma once

#include "render/gl/wg-gl-textures.h"
#include "render/wg-drawing.h"

typedef struct _WgGlMeshes WgGlMeshes;

WgGlMeshes *wg_gl_meshes_new (void);
void wg_gl_meshes_free (WgGlMeshes *meshes);

/* Whether its images and its facets fit textures of this side. */
gboolean wg_gl_mesh_fits (const WgMesh *mesh, int max_texture_side);
/* The bound framebuffer is lent a depth buffer meanwhile. The scissor must be set already. */
gboolean wg_gl_meshes_draw (WgGlMeshes *meshes,
                            WgGlTextures *textures,
                            const WgDrawing *drawing,
                            const WgMesh *mesh,
                            GError **error);
