/* Rotations, and the transforms of bones. They are plain values. */
#pragma once

#include "model/wg-vector.h"

typedef struct
{
  double x, y, z, w;
} WgQuaternion;

/* Takes a point of a bone into another space, as the rotation of it plus the position. */
typedef struct
{
  WgQuaternion rotation;
  WgVector position;
} WgBoneTransform;

/* `rotation` must have length 1, as the results of the others do if their arguments have. */
WgVector wg_quaternion_apply (WgQuaternion rotation, WgVector vector);
/* The rotation by `second`, followed by that by `first`. */
WgQuaternion wg_quaternion_multiply (WgQuaternion first, WgQuaternion second);
/* Along the shorter arc. */
WgQuaternion wg_quaternion_slerp (WgQuaternion from, WgQuaternion to, double fraction);
/* One that has no length, or is no number, becomes no rotation. */
WgQuaternion wg_quaternion_normalise (WgQuaternion rotation);
WgQuaternion wg_quaternion_invert (WgQuaternion rotation);
/* Returns the rotation that carries X, Y and Z onto `axes`. */
WgQuaternion wg_quaternion_from_axes (const WgVector axes[3]);

WgVector wg_bone_transform_apply (const WgBoneTransform *transform, WgVector point);
/* The transform by `child`, followed by that by `parent`. */
WgBoneTransform wg_bone_transform_combine (const WgBoneTransform *parent,
                                           const WgBoneTransform *child);
