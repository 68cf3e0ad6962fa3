/* The tuned water pass. See wg-kernels-vector.h. */
#pragma once

#include "base/wg-limits.h"
#include "sim/wg-kernels.h"

/* A Wet's cells are kept shifted left by this much, which is what its multiplication needs. */
#define WET_SHIFT 4

/* What a pass is compiled for. Each member is a constant once the loops are inlined, so the choices
 * that depend on them cost nothing there. */
typedef struct
{
  int e;
  gboolean rounds_late;
  int shift; /* WET_SHIFT if the render table is calculated, or 0 if it is looked up */
} Variant;

/* A row of a plane in 16 bits, with the cells that wrap round copied to both ends. */
#define MARGIN LANES
typedef struct
{
  _Alignas(sizeof (Vector)) gint16 cells[MARGIN + WG_MAX_SIM_SIDE / 2 + MARGIN];
} WideRow;

/* A row of pixels on its way. Slopes wait here for a table that is looked up by the byte. */
typedef struct
{
  _Alignas(sizeof (Vector)) gint16 even[WG_MAX_SIM_SIDE / 2];
  gint16 odd[WG_MAX_SIM_SIDE / 2];
  guint8 *pixels;
  const guint8 *source;
  Refraction refraction;
} PixelRow;

static ALWAYS_INLINE TUNED void
widen_row (WideRow *row, const WgPlane *plane, int y, int shift)
{
  const int width = plane->width;
  const guint8 *from = plane->cells + (gsize) (y & (plane->height - 1)) * 2 * width;
  gint16 *to = row->cells + MARGIN;

#pragma GCC unroll 4
  for (int x = 0; x < width; x += LANES)
    STORE (to + x, V (slli_epi16) (load_cells (from + x), shift));
  to[-2] = from[width - 2] << shift;
  to[-1] = from[width - 1] << shift;
  to[width] = from[0] << shift;
}

/* The refraction table is (slope + 1) * WaveAmp / 512, rounded towards zero. `value` is the first
 * factor, shifted, and `wave_amp` makes up the rest of the 16 bits that the product loses. */
static ALWAYS_INLINE TUNED Vector
displace (Vector value, Vector wave_amp)
{
  return with_sign (V (mulhi_epu16) (magnitude (value), wave_amp), value);
}

/* Halves shifted values, towards zero. The sign bits make a carry only for negative ones. */
static ALWAYS_INLINE TUNED Vector
halve (Vector values, int shift)
{
  Vector rounded = V (add_epi16) (values, V (srli_epi16) (values, 15 - shift));

  return V (slli_epi16) (V (srai_epi16) (rounded, shift + 1), shift);
}

static ALWAYS_INLINE TUNED void
begin_row (const WgWaterPass *pass, PixelRow *row, int y)
{
  const gsize width = pass->width, start = (y & (pass->height - 1)) * width;

  row->pixels = pass->pixels + start;
  row->source = pass->source != NULL ? pass->source + start : NULL;
  if (row->source != NULL && width <= 256)
    prepare_source (&row->refraction, row->source, width);
}

/* For a Wet the slopes have had their 1 added. */
static ALWAYS_INLINE TUNED void
put_slopes (const WgWaterPass *pass,
            Variant variant,
            PixelRow *row,
            guint8 *pixels,
            int x,
            Vector even,
            Vector odd)
{
  Vector amp = V (set1_epi16) (pass->wave_amp * (128 >> WET_SHIFT));

  if (variant.shift != 0)
    STORE (pixels + (gsize) 2 * x,
           interleave (V (packs_epi16) (displace (even, amp), displace (odd, amp))));
  else
    {
#ifdef HAS_LOOK_UP
      STORE (pixels + (gsize) 2 * x, look_up (pass->table + 512, even, odd));
#else
      STORE (row->even + x, even);
      STORE (row->odd + x, odd);
#endif
    }
}

static ALWAYS_INLINE TUNED void
finish_row (const WgWaterPass *pass, Variant variant, PixelRow *row)
{
#ifndef HAS_LOOK_UP
  const guint8 *at_rest = pass->table + 512;
  const gsize n_cells = variant.shift == 0 ? pass->width / 2 : 0;
  guint8 *pixels = row->pixels;

  for (gsize x = 0; x < n_cells; x++)
    {
      guint16 pair = at_rest[row->even[x]] | at_rest[row->odd[x]] << 8;

      memcpy (pixels + 2 * x, &pair, 2);
    }
#endif
  if (row->source != NULL && pass->width > 256)
    wg_refract_row (row->pixels, row->source, pass->width);
  else if (row->source != NULL)
    refract_row (&row->refraction, row->pixels, row->source, pass->width);
}

/* Advances the cells at `n`, and makes their two rows of pixels. The slopes at cells x and x + 1
 * make pixels 2x and 2x + 1, which is the reference's pairing moved along so that no store wraps.
 */
static ALWAYS_INLINE TUNED void
run_cells (const WgWaterPass *pass,
           Variant variant,
           const gint16 *above,
           const gint16 *row,
           guint8 *n,
           PixelRow *upper,
           PixelRow *lower)
{
  const int e = variant.e, shift = variant.shift;
  const Vector one = V (set1_epi16) (shift != 0 ? 1 << shift : 0);
  guint8 *upper_pixels = upper->pixels, *lower_pixels = lower->pixels;

#pragma GCC unroll 2
  for (int x = 0; x < pass->width / 2; x += LANES)
    {
      Vector cells[4], columns[4];

#pragma GCC unroll 4
      for (int i = 0; i < 4; i++)
        {
          cells[i] = LOAD (row + x + i - 2);
          columns[i] = V (add_epi16) (cells[i], LOAD (above + x + i - 2));
        }

      Vector half_k =
          V (sub_epi16) (V (srli_epi16) (V (add_epi16) (columns[1 + e], columns[2 + e]), shift + 1),
                         load_cells (n + x));
      store_cells (n + x, add_one_below (half_k, 128));

      /* One pixel of each pair lies on a cell, and the other between that and its neighbour. */
      Vector own = V (sub_epi16) (cells[2 + e], cells[e]),
             other = V (sub_epi16) (cells[3 - e], cells[1 - e]);
      Vector base = V (add_epi16) (own, one);
      Vector on_cell = V (add_epi16) (base, own), between = V (add_epi16) (base, other);
      put_slopes (pass, variant, lower, lower_pixels, x, e ? between : on_cell,
                  e ? on_cell : between);

      own = V (sub_epi16) (columns[2 + e], columns[e]);
      other = V (sub_epi16) (columns[3 - e], columns[1 - e]);
      if (variant.rounds_late)
        {
          on_cell = V (add_epi16) (own, one);
          between = V (add_epi16) (halve (V (add_epi16) (own, other), shift), one);
        }
      else
        {
          Vector evens = V (set1_epi16) (-(2 << shift));

          own = VI (and) (own, evens);
          on_cell = V (add_epi16) (own, one);
          between =
              V (add_epi16) (V (srai_epi16) (V (add_epi16) (own, VI (and) (other, evens)), 1), one);
        }
      put_slopes (pass, variant, upper, upper_pixels, x, e ? between : on_cell,
                  e ? on_cell : between);
    }
}

static ALWAYS_INLINE TUNED void
run_rows (const WgWaterPass *given, Variant variant)
{
  /* This is a copy, so that the compiler need not fear that each byte stored has changed it. */
  const WgWaterPass pass = *given;
  const int e = variant.e;
  const WgPlane p = wg_plane (pass.field, pass.width, pass.height, 1 - e);
  WideRow wide[3];
  WideRow *above = &wide[0], *row = &wide[1], *ahead = &wide[2];
  PixelRow upper = { 0 }, lower = { 0 };

  widen_row (above, &p, e - 1, variant.shift);
  widen_row (row, &p, e, variant.shift);
  for (int y = 0; y < p.height; y++)
    {
      WideRow *spare = above;

      /* Rows are widened one ahead, since unaligned loads stall on stores that have just been made.
       */
      widen_row (ahead, &p, y + e + 1, variant.shift);
      begin_row (&pass, &upper, 2 * y + e - 1);
      begin_row (&pass, &lower, 2 * y + e);
      run_cells (&pass, variant, above->cells + MARGIN, row->cells + MARGIN,
                 pass.field + (gsize) y * pass.width + (gsize) e * p.width, &upper, &lower);
      finish_row (&pass, variant, &upper);
      finish_row (&pass, variant, &lower);
      above = row;
      row = ahead;
      ahead = spare;
    }
}

static ALWAYS_INLINE TUNED void
run_rows_shifted (const WgWaterPass *pass, int shift)
{
  if (pass->e && pass->rounds_late)
    run_rows (pass, (Variant){ 1, TRUE, shift });
  else if (pass->e)
    run_rows (pass, (Variant){ 1, FALSE, shift });
  else if (pass->rounds_late)
    run_rows (pass, (Variant){ 0, TRUE, shift });
  else
    run_rows (pass, (Variant){ 0, FALSE, shift });
}

static TUNED void
run_water (const WgWaterPass *pass)
{
  if (pass->width < BYTES)
    NARROWER.water (pass);
  else if (pass->wave_amp != WG_NO_WAVE_AMP)
    run_rows_shifted (pass, WET_SHIFT);
  else
    run_rows_shifted (pass, 0);
}
