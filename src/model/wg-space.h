/* Boxes, transforms and rays: the plain values that place things in 3D. None owns anything. */
#pragma once

#include "model/wg-vector.h"

#include <glib.h>

/* The convention of a space. Geometry stays in the space of its file, so that the numbers that the
 * user sees are those that are stored. */
typedef enum
{
  WG_AXES_Z_UP,
  WG_AXES_Z_UP_LEFT_HANDED,
  WG_AXES_Y_UP,
} WgAxes;

typedef struct
{
  WgVector mins;
  WgVector maxs;
} WgBox;

#define WG_EMPTY_BOX                                                                               \
  ((WgBox){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

/* A point is scaled along each axis, carried onto `axes`, and then moved to `origin`. */
typedef struct
{
  WgVector axes[3];
  double scale[3];
  WgVector origin;
} WgTransform;

#define WG_IDENTITY ((WgTransform){ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, { 1, 1, 1 } })

/* Distances along a ray count in lengths of its direction. */
typedef struct
{
  WgVector origin;
  WgVector direction;
} WgRay;

/* A coordinate that is not a number leaves the box as it is. */
static inline void
wg_box_add (WgBox *box, WgVector point)
{
  *box = (WgBox){
    { MIN (point.x, box->mins.x), MIN (point.y, box->mins.y), MIN (point.z, box->mins.z) },
    { MAX (point.x, box->maxs.x), MAX (point.y, box->maxs.y), MAX (point.z, box->maxs.z) },
  };
}

static inline gboolean
wg_box_is_empty (const WgBox *box)
{
  return !(box->mins.x <= box->maxs.x);
}

static inline WgVector
wg_box_get_centre (const WgBox *box)
{
  return wg_vector_scale (wg_vector_add (box->mins, box->maxs), 0.5);
}

/* Returns the radius of the sphere through its corners. */
static inline double
wg_box_get_radius (const WgBox *box)
{
  return wg_vector_length (wg_vector_subtract (box->maxs, box->mins)) / 2;
}

/* Bit N of `index` chooses the upper end of axis N. */
static inline WgVector
wg_box_get_corner (const WgBox *box, int index)
{
  return (WgVector){ (index & 1 ? box->maxs : box->mins).x, (index & 2 ? box->maxs : box->mins).y,
                     (index & 4 ? box->maxs : box->mins).z };
}

/* Carries a direction or a normal onto the axes, without scaling or moving it. */
static inline WgVector
wg_transform_turn (const WgTransform *transform, WgVector direction)
{
  WgVector sum = wg_vector_scale (transform->axes[0], direction.x);

  sum = wg_vector_add_scaled (sum, transform->axes[1], direction.y);
  return wg_vector_add_scaled (sum, transform->axes[2], direction.z);
}

static inline WgVector
wg_transform_apply (const WgTransform *transform, WgVector point)
{
  WgVector scaled = { point.x * transform->scale[0], point.y * transform->scale[1],
                      point.z * transform->scale[2] };

  return wg_vector_add (transform->origin, wg_transform_turn (transform, scaled));
}

static inline WgVector
wg_ray_get_point (const WgRay *ray, double distance)
{
  return wg_vector_add_scaled (ray->origin, ray->direction, distance);
}

/* Returns the unit normal on the side from which a triangle's corners run anticlockwise. */
static inline WgVector
wg_axes_find_normal (WgAxes axes, const WgVector corners[3])
{
  WgVector normal = wg_vector_unit (wg_vector_cross (wg_vector_subtract (corners[1], corners[0]),
                                                     wg_vector_subtract (corners[2], corners[0])));

  return axes == WG_AXES_Z_UP_LEFT_HANDED ? wg_vector_scale (normal, -1) : normal;
}
