/* Vectors in 3D. They are plain values, and are passed by value. */
#pragma once

#include <math.h>

typedef struct
{
  double x, y, z;
} WgVector;

static inline WgVector
wg_vector (const float at[3])
{
  return (WgVector){ at[0], at[1], at[2] };
}

static inline WgVector
wg_vector_scale (WgVector a, double factor)
{
  return (WgVector){ a.x * factor, a.y * factor, a.z * factor };
}

static inline WgVector
wg_vector_add (WgVector a, WgVector b)
{
  return (WgVector){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline WgVector
wg_vector_subtract (WgVector a, WgVector b)
{
  return (WgVector){ a.x - b.x, a.y - b.y, a.z - b.z };
}

/* Returns `a` plus `b` times `factor`. */
static inline WgVector
wg_vector_add_scaled (WgVector a, WgVector b, double factor)
{
  return (WgVector){ a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor };
}

static inline double
wg_vector_dot (WgVector a, WgVector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline WgVector
wg_vector_cross (WgVector a, WgVector b)
{
  return (WgVector){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double
wg_vector_length (WgVector a)
{
  return sqrt (wg_vector_dot (a, a));
}

/* The zero vector stays zero. */
static inline WgVector
wg_vector_unit (WgVector a)
{
  return wg_vector_scale (a, 1 / fmax (wg_vector_length (a), 1e-30));
}

/* The angles are in radians. `yaw` turns from X towards Y, and `pitch` rises towards Z. */
static inline WgVector
wg_vector_facing (double yaw, double pitch)
{
  return (WgVector){ cos (pitch) * cos (yaw), cos (pitch) * sin (yaw), sin (pitch) };
}
