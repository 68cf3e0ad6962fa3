/* BC1, BC2 and BC3 with the compiler's own vectors, which become SSE2 or NEON. The palettes of four
 * blocks are worked out at once, and then each row of a block is chosen with masks. */
#include "image/dds/wg-blocks.h"

#include "image/wg-resample.h"

#define BLOCKS 4

typedef guint16 Words __attribute__ ((vector_size (16)));
typedef gint16 SignedWords __attribute__ ((vector_size (16)));
typedef gint32 SignedFour __attribute__ ((vector_size (16)));
typedef guint64 Halves __attribute__ ((vector_size (16)));

/* `ends` has the two ends of each block. Each entry gets that colour of all four blocks. */
G_ALWAYS_INLINE static inline void
expand_colours (WgFour ends, gboolean is_bc1, WgFour entries[4])
{
  Words packed = (Words) ends, red = packed >> 11, green = packed >> 5 & 63, blue = packed & 31;
  Words channels[3] = { red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2 };
  WgFour has_four =
      is_bc1 ? (WgFour) ((SignedFour) (ends & 0xFFFF) > (SignedFour) (ends >> 16)) : ~(WgFour){ 0 };
  WgFour opaque = (WgFour){ 0 } + (is_bc1 ? WG_OPAQUE : 0);

  entries[0] = entries[1] = entries[2] = opaque;
  entries[3] = opaque & has_four;
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++)
    {
      WgFour own = (WgFour) channels[i];
      Words sum = channels[i] + (Words) (own << 16 | own >> 16);
      WgFour between = ((WgFour) ((sum + channels[i]) / 3) & has_four) |
                       ((WgFour) (sum >> 1) & ~has_four & 0xFFFF);

      entries[0] |= (own & 0xFFFF) << 8 * i;
      entries[1] |= own >> 16 << 8 * i;
      entries[2] |= (between & 0xFFFF) << 8 * i;
      entries[3] |= between >> 16 << 8 * i;
    }
}

/* Returns the alphas of two rows of a BC3 block, from their selectors. */
G_ALWAYS_INLINE static inline Words
choose_alphas (Words selectors, guint16 first, guint16 second)
{
  const guint16 steps = first > second ? 7 : 5;
  Words is_first = (Words) (selectors == 0), is_second = (Words) (selectors == 1);
  Words share = ((selectors - 1) & ~is_first) | (is_second & steps);
  Words sum = share * (guint16) (second - first) + (guint16) (steps * first);

  if (first > second)
    return sum / 7;
  return (sum / 5 & (Words) ((SignedWords) selectors < 6)) | ((Words) (selectors == 7) & 255);
}

/* Each row gets its four alphas, in the top byte of its texels. */
G_ALWAYS_INLINE static inline void
expand_alphas (WgCodec codec, guint64 bits, WgFour rows[WG_BLOCK_SIDE])
{
  /* Each row's selectors go into a word, and a product moves a texel's own to the top. */
  guint64 spread = codec == WG_CODEC_BC2
                       ? bits
                       : (bits >> 16 & 0xFFFF) | (bits >> 12 & 0xFFFF0000) |
                             (bits >> 8 & 0xFFFF00000000) | (bits >> 4 & 0xFFFF000000000000);
  Words words = (Words) (Halves){ spread };
  WgFour pairs = (WgFour) __builtin_shufflevector (words, words, 0, 8, 1, 9, 2, 10, 3, 11);
  Words halves[2] = { (Words) __builtin_shufflevector (pairs, pairs, 0, 0, 1, 1),
                      (Words) __builtin_shufflevector (pairs, pairs, 2, 2, 3, 3) };

#pragma GCC unroll 2
  for (gsize i = 0; i < 2; i++)
    {
      Words alphas =
          codec == WG_CODEC_BC2
              ? (halves[i] * (Words){ 4096, 256, 16, 1, 4096, 256, 16, 1 } >> 12) * 17
              : choose_alphas (halves[i] * (Words){ 8192, 1024, 128, 16, 8192, 1024, 128, 16 } >>
                                   13,
                               bits & 255, bits >> 8 & 255);

      rows[2 * i] =
          (WgFour) __builtin_shufflevector ((Words){ 0 }, alphas << 8, 0, 8, 1, 9, 2, 10, 3, 11);
      rows[2 * i + 1] =
          (WgFour) __builtin_shufflevector ((Words){ 0 }, alphas << 8, 4, 12, 5, 13, 6, 14, 7, 15);
    }
}

G_ALWAYS_INLINE static inline void
decode_groups (WgCodec codec, const guint8 *in, gsize n_groups, WgColour *out, gsize stride)
{
  const gsize size = codec == WG_CODEC_BC1 ? 8 : 16;

  for (; n_groups > 0; n_groups--)
    {
      guint32 ends[BLOCKS];
      WgFour entries[4];

#pragma GCC unroll 4
      for (gsize block = 0; block < BLOCKS; block++)
        memcpy (&ends[block], in + (block + 1) * size - 8, sizeof *ends);
      expand_colours ((WgFour){ ends[0], ends[1], ends[2], ends[3] }, codec == WG_CODEC_BC1,
                      entries);

      /* Each bit of a selector toggles a difference, and both together toggle a third. */
      WgFour by_low = entries[0] ^ entries[1], by_high = entries[0] ^ entries[2],
             by_both = by_low ^ entries[2] ^ entries[3];
#pragma GCC unroll 4
      for (int block = 0; block < BLOCKS; block++, in += size, out += WG_BLOCK_SIDE)
        {
          WgFour rows[WG_BLOCK_SIDE] = { 0 };
          guint32 selectors;
          guint64 alphas;

          memcpy (&selectors, in + size - 4, sizeof selectors);
          memcpy (&alphas, in, sizeof alphas);
          if (codec != WG_CODEC_BC1)
            expand_alphas (codec, alphas, rows);
#pragma GCC unroll 4
          for (int y = 0; y < WG_BLOCK_SIDE; y++)
            {
              const WgFour low = (WgFour){ 1, 4, 16, 64 } << 8 * y, high = low << 1;
              WgFour has_low = (WgFour) ((selectors & low) == low),
                     has_high = (WgFour) ((selectors & high) == high);
              WgFour texels = rows[y] ^ entries[0][block] ^ (has_low & by_low[block]) ^
                              (has_high & (by_high[block] ^ (has_low & by_both[block])));

              memcpy (out + y * stride, &texels, sizeof texels);
            }
        }
    }
}

int
wg_bc_decode_row_portable (
    WgCodec codec, const guint8 *blocks, int n_blocks, WgColour *out, gsize stride)
{
  /* A constant codec gives each a loop of its own. */
  if (codec == WG_CODEC_BC1)
    decode_groups (WG_CODEC_BC1, blocks, n_blocks / BLOCKS, out, stride);
  else if (codec == WG_CODEC_BC2)
    decode_groups (WG_CODEC_BC2, blocks, n_blocks / BLOCKS, out, stride);
  else if (codec == WG_CODEC_BC3)
    decode_groups (WG_CODEC_BC3, blocks, n_blocks / BLOCKS, out, stride);
  else
    return 0;
  return n_blocks / BLOCKS * BLOCKS;
}
