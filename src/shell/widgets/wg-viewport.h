/* The one widget that shows a view: in a GtkGLArea on the shared renderer, or through the CPU back
 * end where there is no GL. It owns the camera, and turns pointer and keys into zoom, pan and
 * picks. Arrows nudge, Enter picks the pinned spot or else the middle, and Ctrl+arrows drag.
 *
 * Signals: "picked" (const WgSpot *, guint button), also for a click on nothing; "nudged" (int dx,
 * int dy); "probe-changed", when the pointer or what is under it has changed; "zoom-changed". */
#pragma once

#include "render/view/wg-view.h"

#include <adwaita.h>

#define WG_TYPE_VIEWPORT (wg_viewport_get_type ())
G_DECLARE_FINAL_TYPE (WgViewport, wg_viewport, WG, VIEWPORT, GtkWidget)

/* SUBJECT and SETTINGS are borrowed until the next call. A NULL subject shows nothing. */
void wg_viewport_show (WgViewport *self,
                       const WgView *view,
                       gconstpointer subject,
                       const WgViewSettings *settings);
/* After either of those has changed. */
void wg_viewport_refresh (WgViewport *self);

/* In device pixels a texel; 0 if there is nothing to zoom. */
double wg_viewport_get_zoom (WgViewport *self);
/* About the middle. 0 fits. */
void wg_viewport_set_zoom (WgViewport *self, double zoom);
/* Pans to a spot that is out of sight. */
void wg_viewport_reveal (WgViewport *self, WgSpot spot);

/* These take and give the widget's own coordinates. */
WgSpot wg_viewport_pick (WgViewport *self, double x, double y);
gboolean wg_viewport_locate (WgViewport *self, WgSpot spot, graphene_point_t *centre);
/* The view's probe line for the spot under the pointer, or else for the pinned one. */
GStrv wg_viewport_probe (WgViewport *self);
void wg_viewport_pin (WgViewport *self, WgSpot spot);

/* As a click on nothing would. */
void wg_viewport_pick_nothing (WgViewport *self);
/* What is on screen, drawn anew on the CPU. NULL if it shows nothing. */
WgImage *wg_viewport_dup_image (WgViewport *self);

/* What draws: the GL driver's description, or "CPU". */
const char *wg_viewport_get_renderer (WgViewport *self);
/* RGBA pixels for GTK. */
GdkTexture *wg_viewport_make_texture (WgImage *image);
