/* BC1, BC2 and BC3 with AVX2. Each half of a register holds one of two neighbouring blocks, so one
 * store writes a row of both. */
#include "image/dds/wg-blocks.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__ ((target ("avx2")))
#define AVX2_INLINE static inline __attribute__ ((target ("avx2"), always_inline))
#define WORDS(...) _mm256_broadcastsi128_si256 (_mm_setr_epi16 (__VA_ARGS__))
#define LONGS(...) _mm256_broadcastsi128_si256 (_mm_setr_epi32 (__VA_ARGS__))
/* The high half of a product with this is the quotient, rounded down, for all that occurs here. */
#define RECIPROCAL(divisor) _mm256_set1_epi16 (65536 / (divisor) + 1)

/* The four colours of the colour block in the upper eight bytes of each half. */
AVX2_INLINE __m256i
expand_colours (__m256i blocks, gboolean is_bc1)
{
  __m256i packed =
      _mm256_shuffle_epi8 (blocks, LONGS (0x09080908, 0x09080908, 0x0B0A0B0A, 0x0B0A0B0A));
  /* Each field goes to the top of its word, where one product repeats its bits. */
  __m256i fields = _mm256_mullo_epi16 (packed, WORDS (1, 32, 2048, 0, 1, 32, 2048, 0)) &
                   WORDS (-2048, -1024, -2048, 0, -2048, -1024, -2048, 0);
  __m256i ends = _mm256_mulhi_epu16 (fields, WORDS (264, 260, 264, 0, 264, 260, 264, 0));

  if (is_bc1)
    ends |= WORDS (0, 0, 0, 255, 0, 0, 0, 255);

  __m256i sum = _mm256_add_epi16 (ends, _mm256_shuffle_epi32 (ends, 0x4E));
  __m256i between = _mm256_mulhi_epu16 (_mm256_add_epi16 (sum, ends), RECIPROCAL (3));
  if (is_bc1)
    {
      __m256i excess = _mm256_subs_epu16 (_mm256_shuffle_epi32 (packed, 0x00),
                                          _mm256_shuffle_epi32 (packed, 0xFF));

      between = _mm256_blendv_epi8 (between, _mm256_srli_epi16 (sum, 1) & LONGS (-1, -1, 0, 0),
                                    _mm256_cmpeq_epi16 (excess, _mm256_setzero_si256 ()));
    }
  return _mm256_packus_epi16 (ends, between);
}

/* The eight alphas of a BC3 block, a word each. */
AVX2_INLINE __m256i
expand_alphas (__m256i blocks)
{
  __m256i ends = _mm256_shuffle_epi8 (blocks, _mm256_set1_epi16 (0x0100));
  __m256i has_six = _mm256_cmpgt_epi16 (_mm256_maddubs_epi16 (ends, _mm256_set1_epi16 (-0x00FF)),
                                        _mm256_setzero_si256 ());
  /* In each word, the shares of the second end and of the first. */
  __m256i shares =
      _mm256_blendv_epi8 (WORDS (0x005, 0x500, 0x104, 0x203, 0x302, 0x401, 0, 0),
                          WORDS (0x007, 0x700, 0x106, 0x205, 0x304, 0x403, 0x502, 0x601), has_six);

  return _mm256_mulhi_epu16 (_mm256_maddubs_epi16 (ends, shares),
                             _mm256_blendv_epi8 (RECIPROCAL (5), RECIPROCAL (7), has_six)) |
         _mm256_andnot_si256 (has_six, WORDS (0, 0, 0, 0, 0, 0, 0, 255));
}

/* A byte for each of a block's texels. */
AVX2_INLINE __m256i
select_alphas (WgCodec codec, __m256i blocks)
{
  if (codec == WG_CODEC_BC2)
    {
      __m256i nibbles =
          _mm256_unpacklo_epi8 (blocks, _mm256_srli_epi16 (blocks, 4)) & _mm256_set1_epi8 (15);

      return nibbles | _mm256_slli_epi16 (nibbles, 4);
    }

  /* Each word gets the two bytes that hold an even texel's selector and the next, and a product
   * moves those to its top. A selector, doubled, is the byte that picks its alpha. */
  __m256i pairs = _mm256_mullo_epi16 (
      _mm256_shuffle_epi8 (blocks, WORDS (0x302, 0x302, 0x403, 0x403, 0x605, 0x605, 0x706, 0x706)),
      WORDS (1024, 16, 64, 1, 1024, 16, 64, 1));
  return _mm256_shuffle_epi8 (expand_alphas (blocks),
                              (_mm256_srli_epi16 (pairs, 9) & _mm256_set1_epi16 (0x000E)) |
                                  (_mm256_srli_epi16 (pairs, 4) & _mm256_set1_epi16 (0x0E00)));
}

AVX2_INLINE void
decode_pairs (WgCodec codec, const guint8 *in, gsize n_pairs, WgColour *out, gsize stride)
{
  for (gsize pair = 0; pair < n_pairs; pair++)
    {
      __m256i blocks =
          codec == WG_CODEC_BC1
              ? _mm256_permute4x64_epi64 (
                    _mm256_castsi128_si256 (_mm_loadu_si128 ((const __m128i *) in + pair)), 0x50)
              : _mm256_loadu_si256 ((const __m256i *) in + pair);
      __m256 colours = _mm256_castsi256_ps (expand_colours (blocks, codec == WG_CODEC_BC1));
      __m256i alphas = select_alphas (codec, blocks);
      __m256i selectors =
          _mm256_srlv_epi32 (_mm256_shuffle_epi32 (blocks, 0xFF), LONGS (0, 2, 4, 6));

#pragma GCC unroll 4
      for (int row = 0; row < WG_BLOCK_SIDE; row++)
        {
          __m256i texels = _mm256_castps_si256 (
              _mm256_permutevar_ps (colours, _mm256_srli_epi32 (selectors, 8 * row)));

          if (codec != WG_CODEC_BC1)
            texels |= _mm256_shuffle_epi8 (
                alphas, _mm256_add_epi32 (LONGS (0x00808080, 0x01808080, 0x02808080, 0x03808080),
                                          _mm256_set1_epi32 (row << 26)));
          _mm256_storeu_si256 ((__m256i *) (out + row * stride) + pair, texels);
        }
    }
}

AVX2 static int
decode_row (WgCodec codec, const guint8 *blocks, int n_pairs, WgColour *out, gsize stride)
{
  /* A constant codec gives each a loop without branches. */
  if (codec == WG_CODEC_BC1)
    decode_pairs (WG_CODEC_BC1, blocks, n_pairs, out, stride);
  else if (codec == WG_CODEC_BC2)
    decode_pairs (WG_CODEC_BC2, blocks, n_pairs, out, stride);
  else if (codec == WG_CODEC_BC3)
    decode_pairs (WG_CODEC_BC3, blocks, n_pairs, out, stride);
  else
    return 0;
  return 2 * n_pairs;
}
#endif

int
wg_bc_decode_row_avx2 (
    WgCodec codec, const guint8 *blocks, int n_blocks, WgColour *out, gsize stride)
{
#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx2"))
    return decode_row (codec, blocks, n_blocks / 2, out, stride);
#endif
  return 0;
}
