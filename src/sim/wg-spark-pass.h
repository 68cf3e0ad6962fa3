/* What the files that run sparks share; no other file includes it. The order of the random draws is
 * part of the result, and C leaves the order of operands open, so no expression may make two. */
#pragma once

#include "sim/wg-sim.h"
#include "sim/wg-spark-types.h"

typedef struct
{
  WgSim *sim;
  WgRandom *random;
  WgGenerator generator;
  const guint8 *sine;
  guint8 *pixels;
  int width;
  int height;
} WgSparkPass;

static inline int
draw (const WgSparkPass *p)
{
  return wg_random_draw (p->random, p->generator);
}

static inline int
sine (const WgSparkPass *p, int angle)
{
  return p->sine[angle & 255];
}

static inline int
wrap_x (const WgSparkPass *p, int x)
{
  return x & (p->width - 1);
}

static inline int
wrap_y (const WgSparkPass *p, int y)
{
  return y & (p->height - 1);
}

static inline int
scale (int a, int b)
{
  return a * b >> 8;
}

/* Nothing wraps here; where the engine would store outside the picture, we do not. */
static inline void
put (const WgSparkPass *p, int x, int y, int value)
{
  int at = y * p->width + x;

  if (at < p->width * p->height)
    p->pixels[at] = value;
}

void wg_spark_run_emitter (const WgSparkPass *p, WgSlot *s);
void wg_spark_run_lightning (const WgSparkPass *p, WgSlot *s);
