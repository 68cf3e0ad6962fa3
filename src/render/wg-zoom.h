/* Zoom and pan over flat content. A view may show the content in several frames with one camera. */
#pragma once

#include "render/wg-layer.h"

/* All zeros fits the content to its frame. */
typedef struct
{
  double zoom; /* device pixels a unit of content, or 0 to fit */
  double x;    /* the point at the frame's centre, as a fraction of the content's width, less 0.5 */
  double y;
  double yaw; /* for content in 3D: radians turned from the angles below */
  double pitch;
} WgZoom;

#define WG_CAMERA_HOME_YAW 0.35
#define WG_CAMERA_HOME_PITCH 0.65

/* Content as it was last laid out: what the functions below need to know to move the camera. */
typedef struct
{
  WgRect area;
  double width;
  double height;
  WgPlacement placement;
  gboolean turns; /* the content is in 3D */
} WgFrame;

WgFrame wg_zoom_frame (const WgZoom *camera, WgRect area, double width, double height, int margin);
/* Keeps the content under pixel (X, Y) where it is. */
void wg_zoom_set_at (WgZoom *camera, const WgFrame *frame, double zoom, double x, double y);
void wg_zoom_pan (WgZoom *camera, const WgFrame *frame, double dx, double dy);
/* Walks around the content, as a drag of so many pixels would. */
void wg_camera_turn (WgZoom *camera, const WgFrame *frame, double dx, double dy);
/* The next round zoom above ZOOM, or below it. */
double wg_zoom_step (double zoom, gboolean in);
