/* BC1, BC2 and BC3 with AVX2. Each half of a register holds one of two neighbouring blocks, so one
 * store writes a row of both. */
#include "formats/dds/wg-blocks.h"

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
  __m256i first = _mm256_shuffle_epi8 (blocks, _mm256_set1_epi16 (-0x8000));
  __m256i second = _mm256_shuffle_epi8 (blocks, _mm256_set1_epi16 (-0x7FFF));
  __m256i sevenths = _mm256_add_epi16 (_mm256_mullo_epi16 (first, WORDS (7, 0, 6, 5, 4, 3, 2, 1)),
                                       _mm256_mullo_epi16 (second, WORDS (0, 7, 1, 2, 3, 4, 5, 6)));
  __m256i fifths = _mm256_add_epi16 (_mm256_mullo_epi16 (first, WORDS (5, 0, 4, 3, 2, 1, 0, 0)),
                                     _mm256_mullo_epi16 (second, WORDS (0, 5, 1, 2, 3, 4, 0, 0)));

  return _mm256_blendv_epi8 (
      _mm256_mulhi_epu16 (fifths, RECIPROCAL (5)) | WORDS (0, 0, 0, 0, 0, 0, 0, 255),
      _mm256_mulhi_epu16 (sevenths, RECIPROCAL (7)), _mm256_cmpgt_epi16 (first, second));
}

/* One row's alphas, each in the top byte of its texel. */
AVX2_INLINE __m256i
select_alphas (WgCodec codec, __m256i blocks, __m256i alphas, int row)
{
  if (codec == WG_CODEC_BC2)
    {
      __m256i word = _mm256_shuffle_epi8 (blocks, _mm256_set1_epi16 (0x0100 + 0x0202 * row));
      __m256i top = _mm256_slli_epi32 (_mm256_srlv_epi32 (word, LONGS (0, 4, 8, 12)), 28);

      return top | _mm256_srli_epi32 (top, 4);
    }

  /* Three bytes hold two rows. A selector, doubled, becomes the byte that picks its alpha. */
  __m256i bits =
      _mm256_shuffle_epi8 (blocks, _mm256_set1_epi32 (row < 2 ? 0x04040302 : 0x07070605));
  __m256i moved =
      _mm256_sllv_epi32 (bits, row % 2 == 0 ? LONGS (25, 22, 19, 16) : LONGS (13, 10, 7, 4));
  return _mm256_shuffle_epi8 (alphas, (moved & _mm256_set1_epi32 (0x0E000000)) |
                                          _mm256_set1_epi32 (0x00808080));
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
      __m256i alphas = codec == WG_CODEC_BC3 ? expand_alphas (blocks) : blocks;
      __m256i selectors =
          _mm256_srlv_epi32 (_mm256_shuffle_epi32 (blocks, 0xFF), LONGS (0, 2, 4, 6));

#pragma GCC unroll 4
      for (int row = 0; row < WG_BLOCK_SIDE; row++)
        {
          __m256i texels = _mm256_castps_si256 (
              _mm256_permutevar_ps (colours, _mm256_srli_epi32 (selectors, 8 * row)));

          if (codec != WG_CODEC_BC1)
            texels |= select_alphas (codec, blocks, alphas, row);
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
wg_bc_decode_row_vector (
    WgCodec codec, const guint8 *blocks, int n_blocks, WgColour *out, gsize stride)
{
#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx2"))
    return decode_row (codec, blocks, n_blocks / 2, out, stride);
#endif
  return 0;
}
