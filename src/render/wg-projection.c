#include "render/wg-projection.h"

#include <math.h>

/* In radii of the sphere that is looked at. */
#define ORBIT_DISTANCE 3.0
#define FAR_OFF_SCREEN 1e6

static double
dot (const double *a, const double *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void
cross_unit (const double *a, const double *b, double *result)
{
  double product[] = { a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                       a[0] * b[1] - a[1] * b[0] };

  for (int i = 0; i < 3; i++)
    result[i] = product[i] / sqrt (dot (product, product));
}

WgProjection
wg_projection_look (const WgEye *eye, double x, double y, double focal)
{
  double right[3], down[3], ahead[3], depth = eye->far / (eye->far - eye->near);
  WgProjection projection;

  cross_unit (eye->forward, eye->up, right);
  cross_unit (eye->forward, right, down);
  cross_unit (right, down, ahead);
  for (int i = 0; i < 3; i++)
    {
      projection.rows[0][i] = focal * right[i] + x * ahead[i];
      projection.rows[1][i] = focal * down[i] + y * ahead[i];
      projection.rows[2][i] = depth * ahead[i];
      projection.rows[3][i] = ahead[i];
    }
  for (int row = 0; row < 4; row++)
    projection.rows[row][3] = -dot (projection.rows[row], eye->position);
  projection.rows[2][3] -= depth * eye->near;
  return projection;
}

WgProjection
wg_projection_plan (const WgFrame *frame, const double mins[3], const double maxs[3])
{
  double scale = frame->placement.zoom_x * frame->width / (maxs[0] - mins[0]);
  double depth = 0.5 / fmax (maxs[2] - mins[2], 1);

  return (WgProjection){ {
      { scale, 0, 0, frame->placement.x - scale * mins[0] },
      { 0, -scale, 0, frame->placement.y + scale * maxs[1] },
      { 0, 0, -depth, 0.25 + depth * maxs[2] },
      { 0, 0, 0, 1 },
  } };
}

WgProjection
wg_projection_orbit (const WgFrame *frame,
                     const WgZoom *camera,
                     const double mins[3],
                     const double maxs[3])
{
  double size[] = { maxs[0] - mins[0], maxs[1] - mins[1], maxs[2] - mins[2] },
         radius = sqrt (dot (size, size)) / 2;
  double yaw = WG_CAMERA_HOME_YAW + camera->yaw, pitch = WG_CAMERA_HOME_PITCH + camera->pitch;
  double half_width = frame->width * frame->placement.zoom_x / 2,
         half_height = frame->height * frame->placement.zoom_y / 2;
  WgEye eye = { .forward = { sin (yaw) * cos (pitch), cos (yaw) * cos (pitch), -sin (pitch) },
                .up = { 0, 0, 1 },
                .near = (ORBIT_DISTANCE - 1.1) * radius,
                .far = (ORBIT_DISTANCE + 1.1) * radius };

  for (int i = 0; i < 3; i++)
    eye.position[i] = mins[i] + size[i] / 2 - eye.forward[i] * ORBIT_DISTANCE * radius;
  return wg_projection_look (&eye, frame->placement.x + half_width,
                             frame->placement.y + half_height,
                             half_width * sqrt (ORBIT_DISTANCE * ORBIT_DISTANCE - 1));
}

void
wg_projection_apply (const WgProjection *projection, const float point[3], double result[4])
{
  for (int row = 0; row < 4; row++)
    result[row] = dot (projection->rows[row], (double[]){ point[0], point[1], point[2] }) +
                  projection->rows[row][3];
}

gboolean
wg_projection_locate (const WgProjection *projection, const float point[3], int *x, int *y)
{
  double at[4];

  wg_projection_apply (projection, point, at);
  if (!(at[2] >= 0 && fabs (at[0]) < FAR_OFF_SCREEN * at[3] &&
        fabs (at[1]) < FAR_OFF_SCREEN * at[3]))
    return FALSE;
  *x = floor (at[0] / at[3]);
  *y = floor (at[1] / at[3]);
  return TRUE;
}

WgRays
wg_projection_get_rays (const WgProjection *projection)
{
  const double *depth = projection->rows[2], *ahead = projection->rows[3];
  const double *rows[] = { projection->rows[0], projection->rows[1], ahead };
  WgRays rays = { .farthest_depth = dot (depth, ahead) / dot (ahead, ahead) };
  WgVector turns[3];

  for (int i = 0; i < 3; i++)
    turns[i] = (WgVector){ rows[i][0], rows[i][1], rows[i][2] };

  double volume = wg_vector_dot (turns[0], wg_vector_cross (turns[1], turns[2]));
  for (int i = 0; i < 3; i++)
    {
      rays.steps[i] =
          wg_vector_scale (wg_vector_cross (turns[(i + 1) % 3], turns[(i + 2) % 3]), 1 / volume);
      rays.eye = wg_vector_add_scaled (rays.eye, rays.steps[i], -rows[i][3]);
    }
  rays.depth_slope = rays.farthest_depth * ahead[3] - depth[3];
  return rays;
}

WgVector
wg_rays_aim (const WgRays *rays, double x, double y)
{
  return wg_vector_add_scaled (wg_vector_add_scaled (rays->steps[2], rays->steps[0], x),
                               rays->steps[1], y);
}
