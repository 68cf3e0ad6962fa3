#include "sample/wg-noise.h"

static guint32
hash (guint32 id, guint32 seed)
{
  guint32 bits = id * 0x9E3779B1u + seed * 0x7FEB352Du + 1;

  bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
  bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
  return bits ^ bits >> 16;
}

float
wg_chance (int id, int seed)
{
  return (float) (hash (id, seed) >> 8) / (1 << 24);
}

static float
slope (int column, int row, float dx, float dy, int seed)
{
  guint32 bits = hash (row * 1024 + column, seed);

  return ((bits & 255) / 64.f - 2) * dx + ((bits >> 24) / 64.f - 2) * dy;
}

float
wg_noise (float u, float v, int across, int down, int octaves, int seed)
{
  float sum = 0, weight = 1;

  for (int i = 0; i < octaves; i++, across *= 2, down *= 2, seed += 101)
    {
      /* Shifted, so that the zeros of the octaves do not line up in a grid. */
      float x = u * across + wg_chance (1, seed), y = v * down + wg_chance (2, seed);
      int left = wg_wrap (floorf (x), across), right = wg_wrap (left + 1, across);
      int top = wg_wrap (floorf (y), down), bottom = wg_wrap (top + 1, down);

      x -= floorf (x);
      y -= floorf (y);
      float s = wg_ease (0, 1, x), t = wg_ease (0, 1, y);
      float upper =
          slope (left, top, x, y, seed) * (1 - s) + slope (right, top, x - 1, y, seed) * s;
      float lower = slope (left, bottom, x, y - 1, seed) * (1 - s) +
                    slope (right, bottom, x - 1, y - 1, seed) * s;
      sum += weight * (upper * (1 - t) + lower * t);
      weight *= 0.58f;
    }
  return sum;
}

WgCell
wg_cell_at (float u, float v, int count, float rounding, int seed)
{
  WgCell around[9], best = { 0 };
  float x = u * count, y = v * count, least = G_MAXFLOAT;

  for (int i = 0; i < 9; i++)
    {
      int row = (int) floorf (y) + i / 3 - 1;
      float stagger = (row & 1) * 0.5f;
      int column = (int) floorf (x - stagger) + i % 3 - 1;
      int id = wg_wrap (row, count) * count + wg_wrap (column, count);
      float dx = x - column - stagger - 0.1f - 0.8f * wg_chance (id, seed);
      float dy = y - row - 0.15f - 0.7f * wg_chance (id, seed + 1);

      around[i] = (WgCell){ id, dx, dy, 1 };
      if (dx * dx + dy * dy < least)
        {
          least = dx * dx + dy * dy;
          best = around[i];
        }
    }
  for (const WgCell *other = around; other < around + 9; other++)
    if (other->id != best.id)
      {
        float border = (other->dx * other->dx + other->dy * other->dy - least) /
                       (2 * wg_length (other->dx - best.dx, other->dy - best.dy));
        float overlap = MAX (0, 1 - fabsf (border - best.edge) / rounding);

        best.edge = MIN (best.edge, border) - overlap * overlap * rounding / 4;
      }
  return best;
}

float
wg_sin (float turns)
{
  float t = wg_repeat (turns, 1), parabola = 8 * t * (1 - 2 * fabsf (t));

  return parabola * (0.775f + 0.225f * fabsf (parabola));
}

float
wg_cos (float turns)
{
  return wg_sin (turns + 0.25f);
}

float
wg_angle (float x, float y)
{
  float ratio = (fabsf (x) - fabsf (y)) / (fabsf (x) + fabsf (y) + 1e-9f);
  float turns = 0.125f + (0.03124f * ratio * ratio - 0.15624f) * ratio;

  return copysignf (x < 0 ? 0.5f - turns : turns, y);
}
