/* The one widget that shows a view: in a GtkGLArea on the shared renderer, or through the CPU back
 * end where there is no GL. Its camera controller zooms, pans and turns what it shows. The arrows
 * nudge, and Enter picks the pinned spot or else the middle.
 *
 * Signals: "picked" (const WgSpot *, guint button), also for a click on nothing; "nudged" (int dx,
 * int dy); "probe-changed", when the pointer or what is under it has changed; "zoom-changed". */
#pragma once

#include "render/view/wg-view.h"
#include "shell/widgets/wg-camera-controller.h"

#include <adwaita.h>

#define WG_TYPE_VIEWPORT (wg_viewport_get_type ())
G_DECLARE_FINAL_TYPE (WgViewport, wg_viewport, WG, VIEWPORT, GtkWidget)

/* `subject` and `settings` are borrowed until the next call. A NULL subject shows nothing. */
void wg_viewport_show (WgViewport *self,
                       const WgView *view,
                       gconstpointer subject,
                       const WgViewSettings *settings);
/* Call this after either of those has changed. */
void wg_viewport_refresh (WgViewport *self);

/* Borrowed. */
WgCameraController *wg_viewport_get_controller (WgViewport *self);
/* Returns the device pixels that a texel takes, or 0 if there is nothing to zoom. */
double wg_viewport_get_zoom (WgViewport *self);
/* Zooms about the middle. With 0 it goes back to the view's own zoom and camera. */
void wg_viewport_set_zoom (WgViewport *self, double zoom);
/* Pans to a spot that is out of sight. */
void wg_viewport_reveal (WgViewport *self, WgSpot spot);

/* These take and give the widget's own coordinates. */
WgSpot wg_viewport_pick (WgViewport *self, double x, double y);
gboolean wg_viewport_locate (WgViewport *self, WgSpot spot, graphene_point_t *centre);
/* Returns the view's probe line for the spot under the pointer, or else for the pinned one. The
 * caller owns it. */
GStrv wg_viewport_probe (WgViewport *self);
void wg_viewport_pin (WgViewport *self, WgSpot spot);

/* Does what a click on nothing would. */
void wg_viewport_pick_nothing (WgViewport *self);
/* Returns what is on screen, drawn anew on the CPU, or NULL if it shows nothing. */
WgImage *wg_viewport_dup_image (WgViewport *self);

/* Returns what draws it: the GL driver's description, or "CPU". */
const char *wg_viewport_get_renderer (WgViewport *self);
/* Returns a new texture for GTK, which holds `image`. That must be RGBA. */
GdkTexture *wg_viewport_make_texture (WgImage *image);
