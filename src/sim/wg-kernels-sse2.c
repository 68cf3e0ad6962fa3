#include "sim/wg-kernels.h"

#if WG_X86
#include <emmintrin.h>

#define TUNED __attribute__ ((target ("sse2")))
#define V(op) _mm_##op
#define VI(op) _mm_##op##_si128
#define NARROWER wg_kernels_scalar
typedef __m128i Vector;

static inline TUNED Vector
load_cells (const guint8 *cells)
{
  return _mm_unpacklo_epi8 (_mm_loadl_epi64 ((const Vector *) cells), _mm_setzero_si128 ());
}

static inline TUNED void
store_cells (guint8 *cells, Vector values)
{
  _mm_storel_epi64 ((Vector *) cells, _mm_packus_epi16 (values, values));
}

static inline TUNED Vector
with_sign (Vector values, Vector signs)
{
  Vector negative = _mm_srai_epi16 (signs, 15);

  return _mm_sub_epi16 (_mm_xor_si128 (values, negative), negative);
}

static inline TUNED Vector
magnitude (Vector values)
{
  return with_sign (values, values);
}

static inline TUNED Vector
add_one_below (Vector values, short limit)
{
  return _mm_sub_epi16 (values, _mm_cmpgt_epi16 (_mm_set1_epi16 (limit), values));
}

static inline TUNED Vector
interleave (Vector halves)
{
  return _mm_unpacklo_epi8 (halves, _mm_srli_si128 (halves, 8));
}

/* SSE2 cannot shuffle bytes, so only the addresses are worked out a vector at a time. */
static inline TUNED void
refract_row (guint8 *pixels, const guint8 *source, int width)
{
  const Vector mask = _mm_set1_epi8 (width - 1);
  Vector columns = _mm_setr_epi8 (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);

  for (int x = 0; x < width; x += 16)
    {
      Vector *block = (Vector *) (pixels + x);

      _mm_storeu_si128 (block,
                        _mm_and_si128 (_mm_add_epi8 (_mm_loadu_si128 (block), columns), mask));
      columns = _mm_add_epi8 (columns, _mm_set1_epi8 (16));
    }
  for (guint8 *at = pixels; at < pixels + width; at += 4)
    {
      guint32 four =
          source[at[0]] | source[at[1]] << 8 | source[at[2]] << 16 | (guint32) source[at[3]] << 24;

      memcpy (at, &four, 4);
    }
}

#include "sim/wg-kernels-vector.h"

const WgKernels wg_kernels_sse2 = { "sse2", run_water, run_fire };
#endif
