#include "sim/wg-kernels.h"

#if WG_X86
#include <immintrin.h>

#define TUNED __attribute__ ((target ("avx2")))
#define V(op) _mm256_##op
#define VI(op) _mm256_##op##_si256
#define NARROWER wg_kernels_sse2
#define LAPS_SOURCE
typedef __m256i Vector;

static inline TUNED Vector
load_cells (const guint8 *cells)
{
  return _mm256_cvtepu8_epi16 (_mm_loadu_si128 ((const __m128i *) cells));
}

static inline TUNED void
store_cells (guint8 *cells, Vector values)
{
  _mm_storeu_si128 ((__m128i *) cells, _mm_packus_epi16 (_mm256_castsi256_si128 (values),
                                                         _mm256_extracti128_si256 (values, 1)));
}

static inline TUNED Vector
with_sign (Vector values, Vector signs)
{
  return _mm256_sign_epi16 (values, signs);
}

static inline TUNED Vector
magnitude (Vector values)
{
  return _mm256_abs_epi16 (values);
}

static inline TUNED Vector
interleave (Vector halves)
{
  return _mm256_shuffle_epi8 (halves, _mm256_broadcastsi128_si256 (_mm_setr_epi8 (
                                          0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15)));
}

static inline TUNED int
least_byte (Vector bytes)
{
  __m128i half = _mm_min_epu8 (_mm256_castsi256_si128 (bytes), _mm256_extracti128_si256 (bytes, 1));

  return _mm_cvtsi128_si32 (_mm_minpos_epu16 (_mm_min_epu8 (half, _mm_srli_epi16 (half, 8)))) & 255;
}

/* A shuffle picks from a window of 16 texels. Only the windows that the least and the greatest
 * displacement can reach are tried: two or three for usual water, and never more than 16.
 * `n_blocks` is a constant once this is inlined, which keeps the blocks in registers. */
static inline __attribute__ ((always_inline)) TUNED void
refract_blocks (guint8 *pixels, const guint8 *lapped, int x, int width, const int n_blocks)
{
  const Vector columns = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
  Vector *blocks = (Vector *) (pixels + x);
  Vector least = _mm256_set1_epi8 (127), greatest = _mm256_set1_epi8 (-128);
  Vector shifts[4], texels[4];

#pragma GCC unroll 4
  for (int i = 0; i < n_blocks; i++)
    {
      shifts[i] = _mm256_loadu_si256 (blocks + i);
      least = _mm256_min_epi8 (least, shifts[i]);
      greatest = _mm256_max_epi8 (greatest, shifts[i]);
      texels[i] = _mm256_setzero_si256 ();
    }

  int first = least_byte (_mm256_xor_si256 (least, _mm256_set1_epi8 (-128))) - 128;
  int last = 127 - least_byte (_mm256_xor_si256 (greatest, _mm256_set1_epi8 (127)));
  int end = first + MIN (last - first + 16, 256);
  Vector start = _mm256_sub_epi8 (columns, _mm256_set1_epi8 (first));

  for (int window = first; window < end; window += 16)
    {
      const Vector *from = (const Vector *) (lapped + ((x + window) & (width - 1)));

#pragma GCC unroll 4
      for (int i = 0; i < n_blocks; i++)
        {
          /* A place beyond 15 gets its top bit set, for which the shuffle gives zero. */
          Vector picks =
              _mm256_adds_epu8 (_mm256_add_epi8 (shifts[i], start), _mm256_set1_epi8 (0x70));

          texels[i] = _mm256_or_si256 (texels[i],
                                       _mm256_shuffle_epi8 (_mm256_loadu_si256 (from + i), picks));
        }
      start = _mm256_sub_epi8 (start, _mm256_set1_epi8 (16));
    }
#pragma GCC unroll 4
  for (int i = 0; i < n_blocks; i++)
    _mm256_storeu_si256 (blocks + i, texels[i]);
}

static inline TUNED void
refract_row (guint8 *pixels, const guint8 *lapped, int width)
{
  if (width >= 128)
    for (int x = 0; x < width; x += 128)
      refract_blocks (pixels, lapped, x, width, 4);
  else
    for (int x = 0; x < width; x += 32)
      refract_blocks (pixels, lapped, x, width, 1);
}

#include "sim/wg-kernels-vector.h"

const WgKernels wg_kernels_avx2 = { "avx2", run_water, run_fire };
#endif
