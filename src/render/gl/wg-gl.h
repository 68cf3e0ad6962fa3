/* The GL back end, for OpenGL 3.3 and OpenGL ES 3.0. One renderer serves every context of a share
 * group, and one of them must be current for each of these calls. It owns its programs and its
 * cache, and borrows each drawing. */
#pragma once

#include "render/wg-drawing.h"

typedef struct _WgGl WgGl;

/* Fails if the context is too old. */
WgGl *wg_gl_new (GError **error);
void wg_gl_free (WgGl *gl);
const char *wg_gl_get_description (WgGl *gl);

/* Draws into the bound framebuffer, which has the drawing's size. */
gboolean wg_gl_draw (WgGl *gl, const WgDrawing *drawing, GError **error);
