/* Images and meshes on the GPU. Each is uploaded when it is first bound, and is kept by its id.
 * What the latest frames drew stays, however large it is. The rest shares WG_GL_CACHE_BYTES, and
 * what was used longest ago goes first. The cache owns the GL objects, and borrows all else. */
#pragma once

#include "model/wg-mesh.h"

typedef struct _WgGlCache WgGlCache;

WgGlCache *wg_gl_cache_new (void);
void wg_gl_cache_free (WgGlCache *cache);

/* Binds the texels to unit 0 and any palette to unit 1, both as unsigned integers. */
void wg_gl_cache_bind_integers (WgGlCache *cache, const WgImage *image);
/* Binds an RGBA image for the driver to filter. `mips` starts with `image`, and may be NULL. */
void wg_gl_cache_bind_filtered (WgGlCache *cache, int unit, WgImage *image, const GPtrArray *mips);
/* Binds the buffers of its packed vertices and of its triangles. */
void wg_gl_cache_bind_mesh (WgGlCache *cache, const WgMesh *mesh);

/* A wireframe needs each triangle to have corners of its own. */
typedef struct
{
  float position[3];
  guint8 edges[4]; /* one of three falls to 0 along each edge that is shown */
} WgGlWireVertex;

/* Binds a buffer that has three WgGlWireVertex for each triangle. */
void wg_gl_cache_bind_wires (WgGlCache *cache, const WgMesh *mesh);

void wg_gl_cache_end_frame (WgGlCache *cache);
/* Returns how many images and meshes this process has uploaded. */
guint wg_gl_cache_count_uploads (void);
/* The same for images alone. */
guint wg_gl_cache_count_image_uploads (void);
