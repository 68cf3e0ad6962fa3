#include "render/wg-projection.h"

#include <math.h>

#define FAR_OFF_SCREEN 1e6

static double
dot (const double *a, const double *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static WgVector
get_row (const WgProjection *projection, int row)
{
  return (WgVector){ projection->rows[row][0], projection->rows[row][1], projection->rows[row][2] };
}

WgProjection
wg_projection_look (const WgEye *eye, double near, double far, double x, double y, double focal)
{
  g_return_val_if_fail (eye != NULL, (WgProjection){ 0 });

  double depth = far / (far - near);
  const WgVector rows[] = {
    wg_vector_add_scaled (wg_vector_scale (eye->right, focal), eye->forward, x),
    wg_vector_add_scaled (wg_vector_scale (eye->up, -focal), eye->forward, y),
    wg_vector_scale (eye->forward, depth),
    eye->forward,
  };
  WgProjection projection;

  for (int i = 0; i < 4; i++)
    memcpy (projection.rows[i],
            (double[]){ rows[i].x, rows[i].y, rows[i].z, -wg_vector_dot (rows[i], eye->position) },
            sizeof projection.rows[i]);
  projection.rows[2][3] -= depth * near;
  return projection;
}

WgProjection
wg_projection_plan (const WgFrame *frame, const WgBox *box)
{
  g_return_val_if_fail (frame != NULL && box != NULL, (WgProjection){ 0 });

  double scale = frame->placement.zoom_x * frame->width / (box->maxs.x - box->mins.x);
  double depth = 0.5 / fmax (box->maxs.z - box->mins.z, 1);

  return (WgProjection){ {
      { scale, 0, 0, frame->placement.x - scale * box->mins.x },
      { 0, -scale, 0, frame->placement.y + scale * box->maxs.y },
      { 0, 0, -depth, 0.25 + depth * box->maxs.z },
      { 0, 0, 0, 1 },
  } };
}

WgProjection
wg_projection_cut_plan (const WgFrame *frame, const WgBox *box, WgAxes axes)
{
  g_return_val_if_fail (frame != NULL && box != NULL, (WgProjection){ 0 });

  WgProjection projection = wg_projection_plan (frame, box);

  projection.rows[2][3] = -projection.rows[2][2] * box->maxs.z;
  if (axes == WG_AXES_Z_UP_LEFT_HANDED)
    {
      projection.rows[1][1] *= -1;
      projection.rows[1][3] = frame->placement.y - projection.rows[1][1] * box->mins.y;
    }
  return projection;
}

gboolean
wg_projection_has_perspective (const WgProjection *projection)
{
  g_return_val_if_fail (projection != NULL, FALSE);

  return wg_vector_length (get_row (projection, 3)) > 0;
}

/* Without perspective there is no eye, and the fraction is one of a quarter of the range of depth.
 */
WgProjection
wg_projection_lift (const WgProjection *projection, double fraction)
{
  g_return_val_if_fail (projection != NULL, (WgProjection){ 0 });

  WgProjection lifted = *projection;

  if (fraction != 0)
    lifted.rows[2][3] -= fraction * (wg_projection_has_perspective (projection)
                                         ? wg_projection_get_rays (projection).depth_slope
                                         : 0.25);
  return lifted;
}

WgProjection
wg_projection_transform (const WgProjection *projection, const WgTransform *transform)
{
  WgProjection result;

  for (int row = 0; row < 4; row++)
    {
      for (int i = 0; i < 3; i++)
        result.rows[row][i] =
            wg_vector_dot (get_row (projection, row), transform->axes[i]) * transform->scale[i];
      result.rows[row][3] =
          wg_vector_dot (get_row (projection, row), transform->origin) + projection->rows[row][3];
    }
  return result;
}

void
wg_projection_apply (const WgProjection *projection, const float point[3], double result[4])
{
  for (int row = 0; row < 4; row++)
    result[row] = dot (projection->rows[row], (double[]){ point[0], point[1], point[2] }) +
                  projection->rows[row][3];
}

gboolean
wg_projection_locate (const WgProjection *projection, WgVector point, int *x, int *y)
{
  g_return_val_if_fail (projection != NULL && x != NULL && y != NULL, FALSE);

  double at[4];

  wg_projection_apply (projection, (float[]){ point.x, point.y, point.z }, at);
  if (!(at[2] >= 0 && fabs (at[0]) < FAR_OFF_SCREEN * at[3] &&
        fabs (at[1]) < FAR_OFF_SCREEN * at[3]))
    return FALSE;
  *x = floor (at[0] / at[3]);
  *y = floor (at[1] / at[3]);
  return TRUE;
}

/* Inverts the first two rows and one more. Returns the point at which all three give 0. */
static WgVector
invert (const WgProjection *projection, int third, WgVector steps[3])
{
  const int rows[] = { 0, 1, third };
  const WgVector turns[] = { get_row (projection, 0), get_row (projection, 1),
                             get_row (projection, third) };
  double volume = wg_vector_dot (turns[0], wg_vector_cross (turns[1], turns[2]));
  WgVector origin = { 0 };

  for (int i = 0; i < 3; i++)
    {
      steps[i] =
          wg_vector_scale (wg_vector_cross (turns[(i + 1) % 3], turns[(i + 2) % 3]), 1 / volume);
      origin = wg_vector_add_scaled (origin, steps[i], -projection->rows[rows[i]][3]);
    }
  return origin;
}

WgRay
wg_projection_cast (const WgProjection *projection, double x, double y)
{
  g_return_val_if_fail (projection != NULL, (WgRay){ 0 });

  gboolean has_perspective = wg_projection_has_perspective (projection);
  WgVector steps[3], origin = invert (projection, has_perspective ? 3 : 2, steps);
  WgVector aside = wg_vector_add_scaled (wg_vector_scale (steps[0], x), steps[1], y);

  return has_perspective ? (WgRay){ origin, wg_vector_add (steps[2], aside) }
                         : (WgRay){ wg_vector_add (origin, aside), steps[2] };
}

WgRays
wg_projection_get_rays (const WgProjection *projection)
{
  g_return_val_if_fail (projection != NULL, (WgRays){ 0 });

  const double *depth = projection->rows[2], *ahead = projection->rows[3];
  WgRays rays = { .farthest_depth = dot (depth, ahead) / dot (ahead, ahead) };

  rays.eye = invert (projection, 3, rays.steps);
  rays.spread = (wg_vector_length (rays.steps[0]) + wg_vector_length (rays.steps[1])) / 2;
  rays.depth_slope = rays.farthest_depth * ahead[3] - depth[3];
  return rays;
}

WgVector
wg_rays_aim (const WgRays *rays, double x, double y)
{
  return wg_vector_add_scaled (wg_vector_add_scaled (rays->steps[2], rays->steps[0], x),
                               rays->steps[1], y);
}

WgProjection
wg_projection_enter_sky (const WgProjection *projection,
                         const WgTransform *sky,
                         double near,
                         double far)
{
  g_return_val_if_fail (projection != NULL && sky != NULL, (WgProjection){ 0 });

  WgTransform to_eye = *sky;

  to_eye.origin = wg_vector_subtract (wg_projection_get_rays (projection).eye,
                                      wg_transform_turn (sky, sky->origin));

  WgProjection result = wg_projection_transform (projection, &to_eye);
  for (int i = 0; i < 4; i++)
    result.rows[2][i] = (result.rows[3][i] - (i == 3 ? near : 0)) * far / (far - near);
  return result;
}
