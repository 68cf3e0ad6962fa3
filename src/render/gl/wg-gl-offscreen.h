/* The GL back end without a display, on surfaceless EGL. It belongs to the thread that made it, and
 * the caller owns each picture. WATERGLASS_GL=gl, gles or none narrows the choice of API. */
#pragma once

#include "render/wg-drawing.h"

typedef struct _WgGlOffscreen WgGlOffscreen;

WgGlOffscreen *wg_gl_offscreen_new (GError **error);
void wg_gl_offscreen_free (WgGlOffscreen *offscreen);
const char *wg_gl_offscreen_get_description (WgGlOffscreen *offscreen);
WgImage *wg_gl_offscreen_draw (WgGlOffscreen *offscreen, const WgDrawing *drawing, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGlOffscreen, wg_gl_offscreen_free)
