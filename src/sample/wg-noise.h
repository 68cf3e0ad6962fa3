/* Repeatable chance, tiling noise and small sums for the painters. Angles are in turns. The
 * trigonometry is approximate and done here, because C libraries differ in their last bits. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  int id;
  float dx, dy; /* from the cell's middle */
  float edge;   /* to its border, with the corners rounded off */
} WgCell;

/* From 0 up to 1. */
float wg_chance (int id, int seed);
/* Roughly -1 to 1, with period 1 in `u` and `v`, in which it has `across` × `down` of its largest
 * bumps. */
float wg_noise (float u, float v, int across, int down, int octaves, int seed);
/* The irregular cell at `u`, `v` in a tiling of `count` × `count`, an even number. Lengths are in
 * cells. */
WgCell wg_cell_at (float u, float v, int count, float rounding, int seed);

float wg_sin (float turns);
float wg_cos (float turns);
float wg_angle (float x, float y);

static inline float
wg_length (float x, float y)
{
  return sqrtf (x * x + y * y);
}

/* `x`'s distance, with its sign, from the nearest multiple of `period`. */
static inline float
wg_repeat (float x, float period)
{
  return x - period * floorf (x / period + 0.5f);
}

static inline int
wg_wrap (int x, int period)
{
  return x >= 0 && x < period ? x : (x % period + period) % period;
}

/* Eases from 0 at `from` to 1 at `to`, which may be the smaller. */
static inline float
wg_ease (float from, float to, float x)
{
  float t = (x - from) / (to - from);

  t = CLAMP (t, 0, 1);
  return t * t * (3 - 2 * t);
}
