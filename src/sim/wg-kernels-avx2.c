#include "sim/wg-kernels.h"

#if WG_X86
#include <immintrin.h>

#define TUNED __attribute__ ((target ("avx2")))
#define V(op) _mm256_##op
#define VI(op) _mm256_##op##_si256
#define NARROWER wg_kernels_sse2
#define PREPARES_SOURCE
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
add_one_below (Vector values, short limit)
{
  return _mm256_sub_epi16 (values, _mm256_cmpgt_epi16 (_mm256_set1_epi16 (limit), values));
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

/* A shuffle picks from only 16 bytes, so a row is refracted in one of two ways. Calm water tries
 * the few windows of the source that its displacements can reach. Wild water looks up the whole
 * row, which costs about as much as this many windows. */
#define MOST_WINDOWS 6
/* After a wild row, this many are looked up whole without being measured. */
#define WILD_ROWS 15

/* What one row hands on to the next. Neighbouring rows are nearly always equally wild. */
typedef struct
{
  _Alignas(sizeof (
      Vector)) guint8 lapped[2 * 256]; /* the source's row twice over, so that no load wraps */
  int n_wild; /* how many more rows are taken to be wild, without measuring them */
} Refraction;

/* This is done early, since unaligned loads stall on stores that have only just been made. */
static inline TUNED void
prepare_source (Refraction *refraction, const guint8 *source, gsize width)
{
  for (gsize x = 0; x < width && refraction->n_wild == 0; x += 32)
    {
      Vector texels = _mm256_loadu_si256 ((const Vector *) (source + x));

      _mm256_store_si256 ((Vector *) (refraction->lapped + x), texels);
      _mm256_store_si256 ((Vector *) (refraction->lapped + width + x), texels);
    }
}

/* `n_blocks` is a constant once this is inlined, which keeps the blocks in registers. */
static inline __attribute__ ((always_inline)) TUNED void
try_windows (guint8 *pixels,
             const guint8 *lapped,
             int x,
             int width,
             int first,
             int n_windows,
             const int n_blocks)
{
  const Vector columns = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
  Vector *blocks = (Vector *) (pixels + x);
  Vector start = _mm256_sub_epi8 (columns, _mm256_set1_epi8 (first));
  Vector shifts[4], texels[4];

#pragma GCC unroll 4
  for (int i = 0; i < n_blocks; i++)
    {
      shifts[i] = _mm256_loadu_si256 (blocks + i);
      texels[i] = _mm256_setzero_si256 ();
    }
  for (int window = first; window < first + 16 * n_windows; window += 16)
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

/* Takes each byte from `high` where that of `signs` is negative. Given the intrinsic, GCC first
 * spreads a sign that it uses twice over its byte, which the instruction does not need. */
static inline TUNED Vector
choose_by_sign (Vector low, Vector high, Vector signs)
{
  Vector chosen;

  __asm__("vpblendvb %3, %2, %1, %0" : "=x"(chosen) : "x"(low), "x"(high), "x"(signs));
  return chosen;
}

/* Each quarter of the row is four chunks of 16 texels, held as the XOR of each with the one before.
 * Taking 16 off a place for each chunk turns it negative, and so its pick zero, after its own
 * chunk. The XOR of its picks is then its texel, and the top bits of the column choose the quarter.
 */
static inline __attribute__ ((always_inline)) TUNED void
look_up_columns (guint8 *pixels, const guint8 *source, int width)
{
  Vector columns = _mm256_setr_epi64x (0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110,
                                       0x1F1E1D1C1B1A1918);
  Vector steps[16], chunk = _mm256_setzero_si256 ();

#pragma GCC unroll 16
  for (int i = 0; i < 16; i++)
    {
      Vector before = i % 4 == 0 ? _mm256_setzero_si256 () : chunk;

      chunk = _mm256_broadcastsi128_si256 (
          _mm_loadu_si128 ((const __m128i *) (source + (16 * i & (width - 1)))));
      steps[i] = _mm256_xor_si256 (chunk, before);
    }
#pragma GCC unroll 8
  for (int x = 0; x < width; x += 32)
    {
      Vector column = _mm256_add_epi8 (_mm256_loadu_si256 ((const Vector *) (pixels + x)), columns);
      Vector place = _mm256_and_si256 (column, _mm256_set1_epi8 (63)), texels[4] = { 0 };

#pragma GCC unroll 4
      for (int i = 0; i < 4; i++)
        {
#pragma GCC unroll 4
          for (int quarter = 0; quarter < 4; quarter++)
            {
              texels[quarter] = _mm256_xor_si256 (
                  texels[quarter], _mm256_shuffle_epi8 (steps[4 * quarter + i], place));
              /* Without this the compiler does all the shuffles first, and runs out of registers.
               */
              __asm__("" : "+x"(texels[quarter]));
            }
          place = _mm256_sub_epi8 (place, _mm256_set1_epi8 (16));
        }

      Vector is_odd = _mm256_add_epi8 (column, column);
      _mm256_storeu_si256 ((Vector *) (pixels + x),
                           choose_by_sign (choose_by_sign (texels[0], texels[1], is_odd),
                                           choose_by_sign (texels[2], texels[3], is_odd), column));
      columns = _mm256_add_epi8 (columns, _mm256_set1_epi8 (32));
    }
}

/* The usual width gets its own copy, in which the chunks have fixed addresses. */
static TUNED void
look_up_row (guint8 *pixels, const guint8 *source, int width)
{
  if (width == 256)
    look_up_columns (pixels, source, 256);
  else
    look_up_columns (pixels, source, width);
}

static TUNED void
measure_and_refract (Refraction *refraction, guint8 *pixels, const guint8 *source, int width)
{
  Vector least = _mm256_loadu_si256 ((const Vector *) pixels), greatest = least;

  for (int x = 32; x < width; x += 32)
    {
      Vector shifts = _mm256_loadu_si256 ((const Vector *) (pixels + x));

      least = _mm256_min_epi8 (least, shifts);
      greatest = _mm256_max_epi8 (greatest, shifts);
    }

  int first = least_byte (_mm256_xor_si256 (least, _mm256_set1_epi8 (-128))) - 128;
  int last = 127 - least_byte (_mm256_xor_si256 (greatest, _mm256_set1_epi8 (127)));
  int n_windows = (last - first + 15) / 16 + 1;

  if (n_windows > MOST_WINDOWS)
    {
      refraction->n_wild = WILD_ROWS;
      look_up_row (pixels, source, width);
    }
  else if (width >= 128)
    for (int x = 0; x < width; x += 128)
      try_windows (pixels, refraction->lapped, x, width, first, n_windows, 4);
  else
    for (int x = 0; x < width; x += 32)
      try_windows (pixels, refraction->lapped, x, width, first, n_windows, 1);
}

static inline TUNED void
refract_row (Refraction *refraction, guint8 *pixels, const guint8 *source, int width)
{
  if (refraction->n_wild == 0)
    measure_and_refract (refraction, pixels, source, width);
  else
    {
      refraction->n_wild--;
      look_up_row (pixels, source, width);
    }
}

#include "sim/wg-kernels-vector.h"

const WgKernels wg_kernels_avx2 = { "avx2", run_water, run_fire };
#endif
