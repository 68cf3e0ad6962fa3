/* With VBMI, whose shuffle picks from 128 bytes: every table is looked up in registers, so wild
 * water costs little more than calm. */
#include "sim/wg-kernels.h"

#if WG_X86
#include <immintrin.h>

#define TUNED __attribute__ ((target ("avx512bw,avx512vbmi")))
#define V(op) _mm512_##op
#define VI(op) _mm512_##op##_si512
#define NARROWER wg_kernels_avx2
#define HAS_LOOK_UP
typedef __m512i Vector;

static inline TUNED Vector
load_cells (const guint8 *cells)
{
  return _mm512_cvtepu8_epi16 (_mm256_loadu_si256 ((const __m256i *) cells));
}

static inline TUNED void
store_cells (guint8 *cells, Vector values)
{
  _mm256_storeu_si256 ((__m256i *) cells,
                       _mm512_cvtusepi16_epi8 (_mm512_max_epi16 (values, _mm512_setzero_si512 ())));
}

static inline TUNED Vector
magnitude (Vector values)
{
  return _mm512_abs_epi16 (values);
}

static inline TUNED Vector
with_sign (Vector values, Vector signs)
{
  return _mm512_mask_sub_epi16 (values, _mm512_movepi16_mask (signs), _mm512_setzero_si512 (),
                                values);
}

static inline TUNED Vector
add_one_below (Vector values, short limit)
{
  return _mm512_mask_add_epi16 (values, _mm512_cmplt_epi16_mask (values, _mm512_set1_epi16 (limit)),
                                values, _mm512_set1_epi16 (1));
}

static inline TUNED Vector
interleave (Vector halves)
{
  return _mm512_shuffle_epi8 (halves, _mm512_broadcast_i32x4 (_mm_setr_epi8 (
                                          0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15)));
}

/* From the first `size` of 256 bytes, which repeat. */
static inline TUNED Vector
pick (const guint8 *bytes, gsize size, Vector places)
{
  Vector parts[4];

#pragma GCC unroll 4
  for (gsize i = 0; i < 4; i++)
    parts[i] = _mm512_loadu_si512 (bytes + (64 * i & (size - 1)));
  return _mm512_mask_blend_epi8 (_mm512_movepi8_mask (places),
                                 _mm512_permutex2var_epi8 (parts[0], places, parts[1]),
                                 _mm512_permutex2var_epi8 (parts[2], places, parts[3]));
}

/* `at_rest` is the table's entry for a slope of 0. */
static inline TUNED Vector
look_up (const guint8 *at_rest, Vector even, Vector odd)
{
  Vector gentle = interleave (_mm512_packs_epi16 (even, odd));

  /* Nearly always the slopes fit a byte, and so need a quarter of the table. */
  if (_mm512_cmpge_epu8_mask (_mm512_abs_epi8 (gentle), _mm512_set1_epi8 (127)) == 0)
    return pick (at_rest - 128, 256, _mm512_xor_si512 (gentle, _mm512_set1_epi8 (-128)));

  const __mmask64 odd_bytes = 0xAAAAAAAAAAAAAAAA;
  Vector places = _mm512_mask_blend_epi8 (odd_bytes, even, _mm512_slli_epi16 (odd, 8));
  Vector pages = _mm512_mask_blend_epi8 (odd_bytes, _mm512_srli_epi16 (even, 8), odd);
  __mmask64 is_second = _mm512_test_epi8_mask (pages, _mm512_set1_epi8 (1));
  return _mm512_mask_blend_epi8 (_mm512_movepi8_mask (pages),
                                 _mm512_mask_blend_epi8 (is_second, pick (at_rest, 256, places),
                                                         pick (at_rest + 256, 256, places)),
                                 _mm512_mask_blend_epi8 (is_second,
                                                         pick (at_rest - 512, 256, places),
                                                         pick (at_rest - 256, 256, places)));
}

static inline TUNED void
refract_row (guint8 *restrict pixels, const guint8 *restrict source, int width)
{
  Vector columns = _mm512_set_epi64 (0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928,
                                     0x2726252423222120, 0x1F1E1D1C1B1A1918, 0x1716151413121110,
                                     0x0F0E0D0C0B0A0908, 0x0706050403020100);

  for (int x = 0; x < width; x += 64)
    {
      _mm512_storeu_si512 (
          pixels + x,
          pick (source, width, _mm512_add_epi8 (_mm512_loadu_si512 (pixels + x), columns)));
      columns = _mm512_add_epi8 (columns, _mm512_set1_epi8 (64));
    }
}

#include "sim/wg-kernels-vector.h"

const WgKernels wg_kernels_avx512 = { "avx512", run_water, run_fire };
#endif
