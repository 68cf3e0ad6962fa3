#include "model/wg-quaternion.h"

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

WgQuaternion
wg_quaternion_invert (WgQuaternion rotation)
{
  return (WgQuaternion){ -rotation.x, -rotation.y, -rotation.z, rotation.w };
}

/* Each candidate is the result times one of its own members, so the longest is the most exact. */
WgQuaternion
wg_quaternion_from_axes (const WgVector axes[3])
{
  WgVector x = axes[0], y = axes[1], z = axes[2];
  const WgQuaternion candidates[] = {
    { y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z },
    { 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y },
    { x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z },
    { z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x },
  };
  WgQuaternion longest = candidates[0];

  for (int i = 1; i < 4; i++)
    if (dot (candidates[i], candidates[i]) > dot (longest, longest))
      longest = candidates[i];
  return wg_quaternion_normalise (longest);
}

WgVector
wg_bone_transform_apply (const WgBoneTransform *transform, WgVector point)
{
  return wg_vector_add (wg_quaternion_apply (transform->rotation, point), transform->position);
}

WgBoneTransform
wg_bone_transform_combine (const WgBoneTransform *parent, const WgBoneTransform *child)
{
  return (WgBoneTransform){ wg_quaternion_multiply (parent->rotation, child->rotation),
                            wg_bone_transform_apply (parent, child->position) };
}
