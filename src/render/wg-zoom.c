#include "render/wg-zoom.h"

#include <math.h>

#define LEAST_ZOOM (1.0 / 128)
#define MOST_ZOOM 256.0
#define MOST_FITTED_ZOOM 32.0

/* Whole zooms keep all texels the same size, so they are preferred where little room is lost. */
static double
fit (WgRect area, double width, double height, int margin)
{
  double zoom =
      MIN (MAX (1, area.width - 2 * margin) / width, MAX (1, area.height - 2 * margin) / height);
  double whole = floor (zoom);

  return MIN (MOST_FITTED_ZOOM, whole >= 0.75 * zoom ? whole : zoom);
}

WgFrame
wg_zoom_frame (const WgZoom *camera, WgRect area, double width, double height, int margin)
{
  double zoom = camera->zoom > 0 ? camera->zoom : fit (area, width, height, margin);
  double x = area.x + area.width / 2.0 - (camera->x + 0.5) * width * zoom;
  double y = area.y + area.height / 2.0 - (camera->y + 0.5) * height * zoom;

  return (WgFrame){ area, width, height, { round (x), round (y), zoom, zoom } };
}

static void
move_to (WgZoom *camera, double x, double y)
{
  camera->x = CLAMP (x, -0.5, 0.5);
  camera->y = CLAMP (y, -0.5, 0.5);
}

void
wg_zoom_set_at (WgZoom *camera, const WgFrame *frame, double zoom, double x, double y)
{
  double old = camera->zoom > 0 ? camera->zoom : frame->placement.zoom_x;
  double from_centre_x = x - frame->area.x - frame->area.width / 2.0;
  double from_centre_y = y - frame->area.y - frame->area.height / 2.0;

  camera->zoom = CLAMP (zoom, MIN (old, LEAST_ZOOM), MOST_ZOOM);
  double change = 1 / old - 1 / camera->zoom;
  move_to (camera, camera->x + from_centre_x * change / frame->width,
           camera->y + from_centre_y * change / frame->height);
}

void
wg_zoom_pan (WgZoom *camera, const WgFrame *frame, double dx, double dy)
{
  if (camera->zoom == 0)
    camera->zoom = frame->placement.zoom_x;
  move_to (camera, camera->x - dx / camera->zoom / frame->width,
           camera->y - dy / camera->zoom / frame->height);
}

void
wg_camera_turn (WgZoom *camera, const WgFrame *frame, double dx, double dy)
{
  double radians = G_PI / MAX (frame->area.height, 1), steepest = G_PI / 2 - 0.01;

  camera->yaw += dx * radians;
  camera->pitch = CLAMP (WG_CAMERA_HOME_PITCH + camera->pitch + dy * radians, -steepest, steepest) -
                  WG_CAMERA_HOME_PITCH;
}

/* 1, 1.5, 2, 3, 4, 6 and so on, both ways. */
double
wg_zoom_step (double zoom, gboolean in)
{
  double below = LEAST_ZOOM;

  for (int step = 0; below < MOST_ZOOM; step++)
    {
      double candidate = ldexp (LEAST_ZOOM, step / 2) * (step % 2 ? 1.5 : 1);

      if (in ? candidate > zoom * 1.01 : candidate > zoom / 1.01)
        return in ? candidate : below;
      below = candidate;
    }
  return MOST_ZOOM;
}
