/* Turns the pointer and the keys on a widget into moves of its zoom and of its camera.
 *
 * What a drag does depends on the view. Flat content pans, and the wheel zooms it. A model in a
 * frame zooms and pans too, but a plain drag orbits it. A model with no frame is flown through,
 * with W, A, S, D, Q and E as well. Ctrl and the arrows stand in for a drag. */
#pragma once

#include "render/view/wg-canvas.h"

#include <gtk/gtk.h>

/* Each of these is given the widget. */
typedef struct
{
  /* Returns the canvas as it is now, borrowed. */
  const WgCanvas *(*get_canvas) (GtkWidget *widget);
  /* Returns whether it is drawn without a GPU, and so should be coarser while the camera moves. */
  gboolean (*is_slow) (GtkWidget *widget);
  void (*moved) (GtkWidget *widget);
  void (*clicked) (GtkWidget *widget, double x, double y, guint button);
} WgCameraHost;

typedef struct _WgCameraController WgCameraController;

/* `host` is static. The widget owns the result, which is borrowed. */
WgCameraController *wg_camera_controller_attach (GtkWidget *widget, const WgCameraHost *host);

/* Returns a new, empty canvas that has the zoom and the camera. */
WgCanvas *wg_camera_controller_make_canvas (WgCameraController *self,
                                            int width,
                                            int height,
                                            const WgTheme *theme);

/* Goes back to the view's own zoom and camera. */
void wg_camera_controller_reset (WgCameraController *self);
/* Borrowed. It is NULL while the view's own camera is used. */
const WgCamera *wg_camera_controller_get_camera (WgCameraController *self);
void wg_camera_controller_set_camera (WgCameraController *self, const WgCamera *camera);
/* Moves a camera that has no frame, as so many clicks of the wheel do. */
void wg_camera_controller_approach (WgCameraController *self, double clicks);

/* Returns the device pixels that a unit of content takes, or 0 if there is nothing to zoom. */
double wg_camera_controller_get_zoom (WgCameraController *self);
/* Returns whether the user has neither zoomed nor panned. */
gboolean wg_camera_controller_is_fitted (WgCameraController *self);
/* Zooms about a point of the widget, or about the first frame's middle if that is in no frame. */
void wg_camera_controller_zoom_at (WgCameraController *self, double zoom, double x, double y);
/* The way is in device pixels. */
void wg_camera_controller_pan (WgCameraController *self, double dx, double dy);
