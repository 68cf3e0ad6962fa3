#include "unreal/meshes/wg-rotation.h"

#include <glib.h>

/* Turns in one plane, from `a` towards `b`. */
static void
turn (int angle, double *a, double *b)
{
  double radians = angle * (2 * G_PI / 65536), c = cos (radians), s = sin (radians), old = *a;

  *a = c * old - s * *b;
  *b = s * old + c * *b;
}

WgVector
wg_rotator_apply (const int rotator[3], WgVector vector)
{
  if (rotator[2] != 0)
    turn (rotator[2], &vector.z, &vector.y);
  if (rotator[0] != 0)
    turn (rotator[0], &vector.x, &vector.z);
  if (rotator[1] != 0)
    turn (rotator[1], &vector.x, &vector.y);
  return vector;
}

static WgVector
get_axis (WgQuaternion rotation)
{
  return (WgVector){ rotation.x, rotation.y, rotation.z };
}

WgVector
wg_quaternion_apply (WgQuaternion rotation, WgVector vector)
{
  WgVector twice = wg_vector_scale (wg_vector_cross (get_axis (rotation), vector), 2);

  return wg_vector_add (wg_vector_add_scaled (vector, twice, rotation.w),
                        wg_vector_cross (get_axis (rotation), twice));
}

WgQuaternion
wg_quaternion_multiply (WgQuaternion first, WgQuaternion second)
{
  WgVector a = get_axis (first), b = get_axis (second);
  WgVector axis =
      wg_vector_add_scaled (wg_vector_add_scaled (wg_vector_cross (a, b), b, first.w), a, second.w);

  return (WgQuaternion){ axis.x, axis.y, axis.z, first.w * second.w - wg_vector_dot (a, b) };
}

static double
dot (WgQuaternion a, WgQuaternion b)
{
  return wg_vector_dot (get_axis (a), get_axis (b)) + a.w * b.w;
}

WgQuaternion
wg_quaternion_slerp (WgQuaternion from, WgQuaternion to, double fraction)
{
  double cosine = dot (from, to), angle = acos (fmin (fabs (cosine), 1));
  /* For a tiny angle the sines are the angles themselves. */
  double a = angle > 1e-6 ? sin ((1 - fraction) * angle) : 1 - fraction;
  double b = copysign (angle > 1e-6 ? sin (fraction * angle) : fraction, cosine);

  return wg_quaternion_normalise ((WgQuaternion){ a * from.x + b * to.x, a * from.y + b * to.y,
                                                  a * from.z + b * to.z, a * from.w + b * to.w });
}

WgQuaternion
wg_quaternion_normalise (WgQuaternion rotation)
{
  double length = sqrt (dot (rotation, rotation));

  if (!isnormal (length))
    return (WgQuaternion){ .w = 1 };
  return (WgQuaternion){ rotation.x / length, rotation.y / length, rotation.z / length,
                         rotation.w / length };
}
