/* What the two halves of the viewport share. wg-viewport.c draws and keeps the camera;
 * wg-viewport-input.c turns pointer and keys into moves of that camera, and into signals. */
#pragma once

#include "shell/widgets/wg-viewport.h"

struct _WgViewport
{
  GtkWidget parent_instance;
  GtkWidget *area;   /* NULL once GL has failed */
  GdkTexture *frame; /* the CPU's picture of the canvas */

  const WgView *view;
  gconstpointer subject;
  const WgViewSettings *settings;
  WgZoom camera;
  WgCanvas *canvas; /* NULL when out of date */
  WgSpot pinned;

  gboolean has_pointer;
  graphene_point_t pointer;
  graphene_point_t dragged;
  gboolean panning;
  double pinch_zoom;
  guint announce;
};

/* X and Y are the widget's own. Outside every frame, they stand for the first and its middle. */
const WgFrame *wg_viewport_find_frame (WgViewport *self, double x, double y);
void wg_viewport_zoom_at (WgViewport *self, double zoom, double x, double y);
/* In device pixels. */
void wg_viewport_pan (WgViewport *self, double dx, double dy);

void wg_viewport_add_controllers (WgViewport *self);
