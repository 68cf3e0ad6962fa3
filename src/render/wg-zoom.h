/* Zoom and pan over flat content. A view may show its content in several frames with one zoom.
 * These are plain values, and own nothing. */
#pragma once

#include "render/wg-layer.h"

/* All zeros fits the content to its frame. */
typedef struct
{
  double scale; /* device pixels a unit of content, or 0 to fit */
  double x; /* the point at the frame's centre, as a fraction of the content's width, less 0.5 */
  double y;
} WgZoom;

/* Content as it was last laid out, which is what it takes to zoom and pan it. */
typedef struct
{
  WgRect area;
  double width;
  double height;
  WgPlacement placement;
} WgFrame;

WgFrame wg_zoom_frame (const WgZoom *zoom, WgRect area, double width, double height, int margin);
/* Sets the scale, and keeps the content under pixel (`x`, `y`) where it is. */
void wg_zoom_set_at (WgZoom *zoom, const WgFrame *frame, double scale, double x, double y);
void wg_zoom_pan (WgZoom *zoom, const WgFrame *frame, double dx, double dy);
/* Returns the next round scale above `scale`, or below it. */
double wg_zoom_step (double scale, gboolean in);
