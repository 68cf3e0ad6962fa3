/* The tuned filter of Fire. See wg-kernels-vector.h. */
#pragma once

#include "sim/wg-kernels.h"

#include <emmintrin.h>

/* The render table is (4 * sum + c) >> 4, which is (sum + (c >> 2)) >> 2. */
static inline TUNED Vector
get_cooling_bias (const WgFirePass *pass)
{
  return V (set1_epi16) ((pass->render_heat - 239) >> 2);
}

static inline TUNED Vector
even_bytes (Vector bytes)
{
  return VI (and) (bytes, V (set1_epi16) (255));
}

static inline TUNED Vector
odd_bytes (Vector bytes)
{
  return V (srli_epi16) (bytes, 8);
}

/* Takes the biased sums of the even and the odd pixels. */
static inline TUNED Vector
cool (Vector even, Vector odd)
{
  return interleave (V (packus_epi16) (V (srai_epi16) (even, 2), V (srai_epi16) (odd, 2)));
}

static TUNED void
filter_rows (const WgFirePass *given)
{
  const WgFirePass pass = *given;
  const gsize width = pass.width, y_mask = pass.height - 1;
  const Vector bias = get_cooling_bias (&pass);
  guint8 *from = memcpy (pass.scratch + WG_FIRE_MARGIN, pass.pixels, width * pass.height);

  for (gsize y = 0; y <= y_mask; y++)
    {
      const guint8 *row = from + ((y + pass.rising) & y_mask) * width;
      const guint8 *below = from + ((y + pass.rising + 1) & y_mask) * width;
      guint8 *to = pass.pixels + y * width;

      /* In place, the last two rows of a rising fire read the results of the first two. */
      if (pass.in_place && y == y_mask - 1)
        memcpy (from, pass.pixels, 2 * width);
      for (gsize x = 0; x < width; x += BYTES)
        {
          /* Even and odd pixels are summed apart. The two in a lane are taps of both. */
          Vector middle = LOAD (row + x), under = LOAD (below + x);
          Vector pair =
              V (add_epi16) (V (add_epi16) (even_bytes (middle), odd_bytes (middle)), bias);
          Vector even = V (add_epi16) (even_bytes (LOAD (row + x - 1)), even_bytes (under));
          Vector odd = V (add_epi16) (odd_bytes (LOAD (row + x + 1)), odd_bytes (under));

          STORE (to + x, cool (V (add_epi16) (pair, even), V (add_epi16) (pair, odd)));
        }
      /* The ends took a neighbour from the wrong row. */
      to[0] = pass.table[wg_fire_sum (row, below, pass.width, 0)];
      to[width - 1] = pass.table[wg_fire_sum (row, below, pass.width, pass.width - 1)];
    }
}

/* Four perfect shuffles of 16 rows of 16 bytes turn the rows into columns. */
static ALWAYS_INLINE TUNED void
transpose_block (const guint8 *from, gsize from_stride, guint8 *to, gsize to_stride)
{
  __m128i rows[5][16];

#pragma GCC unroll 16
  for (gsize i = 0; i < 16; i++)
    rows[0][i] = _mm_loadu_si128 ((const __m128i *) (from + i * from_stride));
#pragma GCC unroll 4
  for (gsize round = 0; round < 4; round++)
#pragma GCC unroll 8
    for (gsize i = 0; i < 8; i++)
      {
        rows[round + 1][2 * i] = _mm_unpacklo_epi8 (rows[round][i], rows[round][i + 8]);
        rows[round + 1][2 * i + 1] = _mm_unpackhi_epi8 (rows[round][i], rows[round][i + 8]);
      }
#pragma GCC unroll 16
  for (gsize i = 0; i < 16; i++)
    _mm_storeu_si128 ((__m128i *) (to + i * to_stride), rows[4][i]);
}

static TUNED void
transpose (
    const guint8 *from, gsize from_stride, guint8 *to, gsize to_stride, gsize width, gsize height)
{
  for (gsize y = 0; y < height; y += 16)
    for (gsize x = 0; x < width; x += 16)
      transpose_block (from + y * from_stride + x, from_stride, to + x * to_stride + y, to_stride);
}

/* In place and not rising, each pixel needs the result to its left but no other row's. So the
 * picture is turned on its side, where a vector holds one pixel of many rows. */
static TUNED void
filter_columns (const WgFirePass *pass)
{
  const gsize width = pass->width, height = pass->height, stride = height + WG_FIRE_MARGIN;
  const Vector bias = get_cooling_bias (pass);
  guint8 *columns = pass->scratch;

  transpose (pass->pixels, width, columns, stride, width, height);
  for (gsize x = 0; x < width; x++)
    columns[x * stride + height] = columns[x * stride];
  for (gsize x = 0; x < width; x++)
    {
      const guint8 *left = columns + ((x - 1) & (width - 1)) * stride;
      const guint8 *right = columns + ((x + 1) & (width - 1)) * stride;
      guint8 *column = columns + x * stride;

      for (gsize y = 0; y < height; y += BYTES)
        {
          Vector middle = LOAD (column + y), before = LOAD (left + y), after = LOAD (right + y);
          Vector lower = V (add_epi16) (odd_bytes (middle), bias);
          Vector even =
              V (add_epi16) (V (add_epi16) (even_bytes (middle), lower), even_bytes (after));
          Vector odd = V (add_epi16) (V (add_epi16) (odd_bytes (LOAD (column + y + 1)), lower),
                                      odd_bytes (after));

          STORE (column + y, cool (V (add_epi16) (even, even_bytes (before)),
                                   V (add_epi16) (odd, odd_bytes (before))));
        }
    }
  transpose (columns, stride, pass->pixels, width, height, width);
}

static TUNED void
run_fire (const WgFirePass *pass)
{
  gboolean by_columns = pass->in_place && !pass->rising;

  if (by_columns ? pass->height < BYTES || pass->width < 16 : pass->width < BYTES)
    NARROWER.fire (pass);
  else if (by_columns)
    filter_columns (pass);
  else
    filter_rows (pass);
}
