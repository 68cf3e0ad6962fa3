#include "model/wg-camera.h"

#include "model/wg-pick.h"

#define STEEPEST (G_PI_2 - 0.01)
#define UNITS_A_CLICK 48
#define ORBIT_FACTOR_A_CLICK 1.2
#define LEAST_DISTANCE 4
#define MOST_DISTANCE 1e6

/* Takes a direction from a right-handed space with Z up into the camera's. */
static WgVector
orient (const WgCamera *camera, WgVector direction)
{
  return camera->axes == WG_AXES_Y_UP ? (WgVector){ direction.x, direction.z, -direction.y }
                                      : direction;
}

/* Returns the sign of a change of yaw that turns to the right. */
static int
get_rightward (const WgCamera *camera)
{
  return camera->axes == WG_AXES_Z_UP_LEFT_HANDED ? 1 : -1;
}

WgEye
wg_camera_get_eye (const WgCamera *camera)
{
  g_return_val_if_fail (camera != NULL, (WgEye){ 0 });

  WgVector forward = wg_vector_facing (camera->yaw, camera->pitch),
           aside = { -sin (camera->yaw), cos (camera->yaw), 0 };

  return (WgEye){ camera->position, orient (camera, forward),
                  orient (camera, wg_vector_cross (forward, aside)),
                  orient (camera, wg_vector_scale (aside, get_rightward (camera))) };
}

void
wg_eye_measure_reach (const WgEye *eye, const WgBox *box, double least, double reach[2])
{
  g_return_if_fail (eye != NULL && box != NULL && reach != NULL);

  reach[0] = reach[1] = least;
  for (int i = 0; i < 8; i++)
    {
      WgVector corner = wg_vector_subtract (wg_box_get_corner (box, i), eye->position);

      for (int axis = 0; axis < 2; axis++)
        reach[axis] = fmax (reach[axis], fabs (wg_vector_dot (corner, axis ? eye->up : eye->right) /
                                               wg_vector_dot (corner, eye->forward)));
    }
}

void
wg_camera_look_at (WgCamera *camera, WgVector pivot, double distance)
{
  g_return_if_fail (camera != NULL);

  camera->position = wg_vector_add_scaled (pivot, wg_camera_get_eye (camera).forward, -distance);
  camera->distance = distance;
}

void
wg_camera_look_along (WgCamera *camera, WgVector direction)
{
  g_return_if_fail (camera != NULL);

  double east = direction.x, north = wg_vector_dot (direction, orient (camera, (WgVector){ 0, 1 })),
         up = wg_vector_dot (direction, orient (camera, (WgVector){ 0, 0, 1 }));

  camera->yaw = atan2 (north, east);
  camera->pitch = fmin (fmax (atan2 (up, hypot (east, north)), -STEEPEST), STEEPEST);
}

void
wg_camera_find_pivot (WgCamera *camera, const WgModel *model)
{
  g_return_if_fail (camera != NULL && model != NULL);

  WgBox bounds = wg_model_get_bounds (model);
  WgHit hit = { .point =
                    wg_box_is_empty (&bounds) ? (WgVector){ 0 } : wg_box_get_centre (&bounds) };

  wg_model_pick (model, &(WgRay){ camera->position, wg_camera_get_eye (camera).forward }, &hit);
  camera->distance = wg_vector_length (wg_vector_subtract (hit.point, camera->position));
}

void
wg_camera_turn (WgCamera *camera, double right, double up)
{
  g_return_if_fail (camera != NULL);

  WgVector pivot =
      wg_vector_add_scaled (camera->position, wg_camera_get_eye (camera).forward, camera->distance);

  camera->yaw += get_rightward (camera) * right;
  camera->pitch = CLAMP (camera->pitch + up, -STEEPEST, STEEPEST);
  if (camera->orbits)
    wg_camera_look_at (camera, pivot, camera->distance);
}

void
wg_camera_move (WgCamera *camera, double forward, double right, double up)
{
  g_return_if_fail (camera != NULL);

  WgEye eye = wg_camera_get_eye (camera);
  WgVector way =
      wg_vector_add_scaled (orient (camera, (WgVector){ 0, 0, up }), eye.forward, forward);

  camera->position = wg_vector_add (camera->position, wg_vector_add_scaled (way, eye.right, right));
}

void
wg_camera_approach (WgCamera *camera, double clicks)
{
  g_return_if_fail (camera != NULL);

  double before = camera->distance;

  if (camera->orbits)
    camera->distance =
        CLAMP (before * pow (ORBIT_FACTOR_A_CLICK, -clicks), LEAST_DISTANCE, MOST_DISTANCE);
  wg_camera_move (camera, camera->orbits ? before - camera->distance : clicks * UNITS_A_CLICK, 0,
                  0);
}
