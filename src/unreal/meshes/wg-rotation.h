/* The two kinds of rotation that Unreal has, as plain values. */
#pragma once

#include "model/wg-vector.h"

typedef struct
{
  double x, y, z, w;
} WgQuaternion;

/* Turns `vector` by a rotator, which is pitch, yaw and roll with 65536 to a full turn. Roll is
 * applied first, and yaw last. */
WgVector wg_rotator_apply (const int rotator[3], WgVector vector);

/* `rotation` must have length 1, as the results of the others do if their arguments have. */
WgVector wg_quaternion_apply (WgQuaternion rotation, WgVector vector);
/* The rotation by `second`, followed by that by `first`. */
WgQuaternion wg_quaternion_multiply (WgQuaternion first, WgQuaternion second);
/* Along the shorter arc. */
WgQuaternion wg_quaternion_slerp (WgQuaternion from, WgQuaternion to, double fraction);
/* One that has no length, or is no number, becomes no rotation. */
WgQuaternion wg_quaternion_normalise (WgQuaternion rotation);
