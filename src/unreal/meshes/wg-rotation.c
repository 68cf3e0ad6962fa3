#include "unreal/meshes/wg-rotation.h"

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

WgTransform
wg_rotator_make_transform (const int rotator[3], WgVector origin)
{
  WgTransform transform = WG_IDENTITY;

  for (int i = 0; i < 3; i++)
    transform.axes[i] = wg_rotator_apply (rotator, transform.axes[i]);
  transform.origin = origin;
  return transform;
}
