/* The tuned passes, written once for any width of vector. The file that includes this defines:
 *
 *   TUNED                      the attribute that selects its instruction set
 *   Vector, V (op), VI (op)    the type, and its intrinsics without and with a "_siN" ending
 *   NARROWER                   the kernels that take textures less wide than a vector
 *   load_cells, store_cells    half a vector of bytes to and from 16-bit lanes
 *   magnitude                  of each 16-bit lane
 *   with_sign                  its first argument, negated where the second is negative
 *   interleave                 the two halves of every 16 bytes, a byte of each in turn
 *   refract_row                a row of displacements to the indices of a source row, in place
 *
 * and it may define:
 *
 *   LAPS_SOURCE                to be given that row twice over, so that no load from it wraps
 *   HAS_LOOK_UP, look_up       the render table's entries for the slopes of even and odd pixels
 */
#pragma once

#include "base/wg-limits.h"
#include "sim/wg-kernels.h"

#define BYTES ((int) sizeof (Vector))
#define LANES (BYTES / 2)
#define LOAD(address) VI (loadu) ((const Vector *) (address))
#define STORE(address, vector) VI (storeu) ((Vector *) (address), (vector))

/* A row of a plane in 16 bits, with the cells that wrap round copied to both ends. */
#define MARGIN LANES
typedef struct
{
  _Alignas(Vector) gint16 cells[MARGIN + WG_MAX_SIM_SIDE / 2 + MARGIN];
} WideRow;

static inline TUNED void
widen_row (WideRow *row, const WgPlane *plane, int y)
{
  const int width = plane->width;
  const guint8 *from = plane->cells + (gsize) (y & (plane->height - 1)) * 2 * width;
  gint16 *to = row->cells + MARGIN;

  for (int x = 0; x < width; x += LANES)
    STORE (to + x, load_cells (from + x));
  to[-2] = from[width - 2];
  to[-1] = from[width - 1];
  to[width] = from[0];
}

/* The refraction table as arithmetic: (slope + 1) * WaveAmp / 512, rounded towards zero. */
static inline TUNED Vector
displace (Vector slope, Vector wave_amp)
{
  Vector value = V (add_epi16) (slope, V (set1_epi16) (1));
  Vector size = V (slli_epi16) (magnitude (value), 7);

  return with_sign (V (mulhi_epu16) (size, wave_amp), value);
}

/* A row of pixels on its way. Slopes wait here for a table that is looked up by the byte. */
typedef struct
{
  guint8 *pixels;
  const guint8 *source;
  _Alignas(Vector) gint16 even[WG_MAX_SIM_SIDE / 2];
  gint16 odd[WG_MAX_SIM_SIDE / 2];
  guint8 lapped[2 * 256];
} PixelRow;

static inline TUNED void
begin_row (const WgWaterPass *pass, PixelRow *row, int y)
{
  const gsize width = pass->width, start = (y & (pass->height - 1)) * width;

  row->pixels = pass->pixels + start;
  row->source = pass->source != NULL ? pass->source + start : NULL;
#ifdef LAPS_SOURCE
  if (row->source == NULL)
    return;
  for (gsize x = 0; x < width; x += BYTES)
    {
      Vector texels = LOAD (pass->source + start + x);

      STORE (row->lapped + x, texels);
      STORE (row->lapped + width + x, texels);
    }
  row->source = row->lapped;
#endif
}

/* `here` and `next` are the slopes at cells x and x + 1. They make pixels 2x and 2x + 1, which is
 * the reference's pairing moved along so that no store wraps. */
static inline __attribute__ ((always_inline)) TUNED void
put_slopes (
    PixelRow *row, int x, Vector here, Vector next, int e, int wave_amp, const guint8 *at_rest)
{
  Vector between = V (add_epi16) (here, next);
  Vector even = e ? between : V (add_epi16) (here, here);
  Vector odd = e ? V (add_epi16) (next, next) : between;

  if (wave_amp == WG_NO_WAVE_AMP)
    {
#ifdef HAS_LOOK_UP
      STORE (row->pixels + (gsize) 2 * x, look_up (at_rest, even, odd));
#else
      STORE (row->even + x, even);
      STORE (row->odd + x, odd);
#endif
      return;
    }

  Vector amp = V (set1_epi16) (wave_amp);
  STORE (row->pixels + (gsize) 2 * x,
         interleave (V (packs_epi16) (displace (even, amp), displace (odd, amp))));
}

static inline TUNED void
finish_row (const WgWaterPass *pass, const PixelRow *row)
{
#ifndef HAS_LOOK_UP
  const guint8 *at_rest = pass->table + 512;
  const gsize n_cells = pass->wave_amp == WG_NO_WAVE_AMP ? pass->width / 2 : 0;
  guint8 *pixels = row->pixels;

  for (gsize x = 0; x < n_cells; x++)
    {
      guint16 pair = at_rest[row->even[x]] | at_rest[row->odd[x]] << 8;

      memcpy (pixels + 2 * x, &pair, 2);
    }
#endif
  if (row->source != NULL)
    refract_row (row->pixels, row->source, pass->width);
}

/* Inlined for each `e`, so that the choices that depend on it leave the loop. */
static inline __attribute__ ((always_inline)) TUNED void
run_water_rows (const WgWaterPass *pass, const int e)
{
  const WgPlane p = wg_plane (pass->field, pass->width, pass->height, 1 - e);
  const gsize width = pass->width;
  const int wave_amp = pass->wave_amp;
  const guint8 *at_rest = pass->table + 512;
  WideRow wide[3];
  PixelRow upper, lower;

  widen_row (&wide[0], &p, e - 1);
  widen_row (&wide[1], &p, e);
  for (int y = 0; y < p.height; y++)
    {
      const gint16 *above = wide[y % 3].cells + MARGIN;
      const gint16 *row = wide[(y + 1) % 3].cells + MARGIN;
      guint8 *n = pass->field + y * width + (gsize) e * p.width;

      /* A row ahead: unaligned loads stall on stores that have only just been made. */
      widen_row (&wide[(y + 2) % 3], &p, y + e + 1);
      begin_row (pass, &upper, 2 * y + e - 1);
      begin_row (pass, &lower, 2 * y + e);
      for (int x = 0; x < p.width; x += LANES)
        {
          Vector cells[4], columns[4];

#pragma GCC unroll 4
          for (int i = 0; i < 4; i++)
            {
              cells[i] = LOAD (row + x + i - 2);
              columns[i] = V (add_epi16) (cells[i], LOAD (above + x + i - 2));
            }

          Vector old = load_cells (n + x);
          Vector k = V (sub_epi16) (V (add_epi16) (columns[1 + e], columns[2 + e]),
                                    V (add_epi16) (old, old));
          Vector is_low = V (srai_epi16) (V (sub_epi16) (k, V (set1_epi16) (256)), 15);

          store_cells (n + x, V (sub_epi16) (V (srai_epi16) (k, 1), is_low));
          put_slopes (&lower, x, V (sub_epi16) (cells[2], cells[0]),
                      V (sub_epi16) (cells[3], cells[1]), e, wave_amp, at_rest);
          put_slopes (&upper, x, V (srai_epi16) (V (sub_epi16) (columns[2], columns[0]), 1),
                      V (srai_epi16) (V (sub_epi16) (columns[3], columns[1]), 1), e, wave_amp,
                      at_rest);
        }
      finish_row (pass, &upper);
      finish_row (pass, &lower);
    }
}

static TUNED void
run_water (const WgWaterPass *pass)
{
  if (pass->width < BYTES)
    NARROWER.water (pass);
  else if (pass->e)
    run_water_rows (pass, 1);
  else
    run_water_rows (pass, 0);
}

static TUNED void
run_fire (const WgFirePass *given)
{
  const WgFirePass pass = *given;
  const gsize width = pass.width;
  const Vector low_byte = V (set1_epi16) (255);
  /* (4 * sum + c) >> 4 is (sum + (c >> 2)) >> 2. */
  const Vector bias = V (set1_epi16) ((pass.render_heat - 239) >> 2);

  if (pass.width < BYTES)
    {
      NARROWER.fire (given);
      return;
    }
  for (int y = 0; y < pass.height; y++)
    {
      const guint8 *row = pass.from + ((y + pass.rising) & (pass.height - 1)) * width;
      const guint8 *below = pass.from + ((y + pass.rising + 1) & (pass.height - 1)) * width;
      guint8 *to = pass.pixels + y * width;

      for (gsize x = 0; x < width; x += BYTES)
        {
          /* Even and odd pixels are summed apart; the two in a lane are taps of both. */
          Vector middle = LOAD (row + x), under = LOAD (below + x);
          Vector pair = V (add_epi16) (
              V (add_epi16) (VI (and) (middle, low_byte), V (srli_epi16) (middle, 8)), bias);
          Vector even =
              V (add_epi16) (VI (and) (LOAD (row + x - 1), low_byte), VI (and) (under, low_byte));
          Vector odd =
              V (add_epi16) (V (srli_epi16) (LOAD (row + x + 1), 8), V (srli_epi16) (under, 8));
          Vector both = V (packus_epi16) (V (srai_epi16) (V (add_epi16) (pair, even), 2),
                                          V (srai_epi16) (V (add_epi16) (pair, odd), 2));

          STORE (to + x, interleave (both));
        }
      /* The ends took a neighbour from the wrong row. */
      to[0] = pass.table[wg_fire_sum (&pass, 0, y)];
      to[width - 1] = pass.table[wg_fire_sum (&pass, pass.width - 1, y)];
    }
}
