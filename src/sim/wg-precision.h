/* Rounding where the engine rounds. */
#pragma once

#include <glib.h>

/* Rounds to single precision. A plain cast will not do, because GCC 12 drops the rounding when it
 * vectorises two of them. */
static inline double
wg_to_single (double value)
{
  volatile float single = value;

  return single;
}

static inline double
wg_to_single_if (gboolean condition, double value)
{
  return condition ? wg_to_single (value) : value;
}
