#include "render/wg-zoom.h"

#include <math.h>

#define LEAST_ZOOM (1.0 / 128)
#define MOST_ZOOM 256.0
#define MOST_FITTED_ZOOM 32.0

/* Whole zooms keep all texels the same size, so they are preferred where little room is lost. */
static double
fit (WgRect area, double width, double height, int margin)
{
  double scale =
      MIN (MAX (1, area.width - 2 * margin) / width, MAX (1, area.height - 2 * margin) / height);
  double whole = floor (scale);

  return MIN (MOST_FITTED_ZOOM, whole >= 0.75 * scale ? whole : scale);
}

WgFrame
wg_zoom_frame (const WgZoom *zoom, WgRect area, double width, double height, int margin)
{
  double scale = zoom->scale > 0 ? zoom->scale : fit (area, width, height, margin);
  double x = area.x + area.width / 2.0 - (zoom->x + 0.5) * width * scale;
  double y = area.y + area.height / 2.0 - (zoom->y + 0.5) * height * scale;

  return (WgFrame){ area, width, height, { round (x), round (y), scale, scale } };
}

static void
move_to (WgZoom *zoom, double x, double y)
{
  zoom->x = CLAMP (x, -0.5, 0.5);
  zoom->y = CLAMP (y, -0.5, 0.5);
}

void
wg_zoom_set_at (WgZoom *zoom, const WgFrame *frame, double scale, double x, double y)
{
  g_return_if_fail (zoom != NULL);

  double old = zoom->scale > 0 ? zoom->scale : frame->placement.zoom_x;
  double from_centre_x = x - frame->area.x - frame->area.width / 2.0;
  double from_centre_y = y - frame->area.y - frame->area.height / 2.0;

  zoom->scale = CLAMP (scale, MIN (old, LEAST_ZOOM), MOST_ZOOM);
  double change = 1 / old - 1 / zoom->scale;
  move_to (zoom, zoom->x + from_centre_x * change / frame->width,
           zoom->y + from_centre_y * change / frame->height);
}

void
wg_zoom_pan (WgZoom *zoom, const WgFrame *frame, double dx, double dy)
{
  g_return_if_fail (zoom != NULL);

  if (zoom->scale == 0)
    zoom->scale = frame->placement.zoom_x;
  move_to (zoom, zoom->x - dx / zoom->scale / frame->width,
           zoom->y - dy / zoom->scale / frame->height);
}

/* The steps are 1, 1.5, 2, 3, 4, 6 and so on, both ways. */
double
wg_zoom_step (double scale, gboolean in)
{
  double below = LEAST_ZOOM;

  for (int step = 0; below < MOST_ZOOM; step++)
    {
      double candidate = ldexp (LEAST_ZOOM, step / 2) * (step % 2 ? 1.5 : 1);

      if (in ? candidate > scale * 1.01 : candidate > scale / 1.01)
        return in ? candidate : below;
      below = candidate;
    }
  return MOST_ZOOM;
}
