/* Worlds and stacks on the GL back end. Geometry and pictures are uploaded when first drawn, and
 * kept while they are in use, and for a while after. */
#pragma once

#include "render/wg-drawing.h"

typedef struct _WgGlSurfaces WgGlSurfaces;

WgGlSurfaces *wg_gl_surfaces_new (void);
void wg_gl_surfaces_free (WgGlSurfaces *self);

/* SHAPE is a world or a stack. The scissor must be set already. */
gboolean wg_gl_surfaces_draw (WgGlSurfaces *self,
                              const WgDrawing *drawing,
                              const WgShape *shape,
                              GError **error);
/* How many geometries and pictures this process has uploaded for worlds and stacks. */
guint wg_gl_surfaces_count_uploads (void);
