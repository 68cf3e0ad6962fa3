#include "image/dds/wg-blocks.h"

int
wg_bc_get_block_bytes (WgCodec codec)
{
  return codec == WG_CODEC_BC1 || codec == WG_CODEC_BC4 || codec == WG_CODEC_BC4_SIGNED ? 8 : 16;
}

static WgColour
widen (guint16 colour)
{
  guint red = colour >> 11, green = colour >> 5 & 63, blue = colour & 31;

  return WG_RGB (red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2);
}

static inline WgColour
mix (WgColour a, guint parts_of_a, WgColour b)
{
  return WG_RGB ((parts_of_a * WG_RED (a) + WG_RED (b)) / (parts_of_a + 1),
                 (parts_of_a * WG_GREEN (a) + WG_GREEN (b)) / (parts_of_a + 1),
                 (parts_of_a * WG_BLUE (a) + WG_BLUE (b)) / (parts_of_a + 1));
}

void
wg_bc_expand_colours (guint16 first, guint16 second, gboolean is_bc1, WgColour palette[4])
{
  gboolean has_four = first > second || !is_bc1;

  palette[0] = widen (first);
  palette[1] = widen (second);
  palette[2] = has_four ? mix (palette[0], 2, palette[1]) : mix (palette[0], 1, palette[1]);
  palette[3] = has_four ? mix (palette[1], 2, palette[0]) : 0;
}

void
wg_bc_expand_alphas (guint8 first, guint8 second, guint8 palette[8])
{
  int steps = first > second ? 7 : 5;

  palette[0] = first;
  palette[1] = second;
  palette[6] = 0;
  palette[7] = 255;
  for (int i = 1; i < steps; i++)
    palette[i + 1] = ((steps - i) * first + i * second) / steps;
}

static void
decode_colours (const guint8 *block, gboolean is_bc1, WgColour texels[16])
{
  WgColour palette[4];
  guint64 bits;

  memcpy (&bits, block, sizeof bits);
  wg_bc_expand_colours (bits, bits >> 16, is_bc1, palette);
  for (int texel = 0; texel < 16; texel++)
    texels[texel] = palette[bits >> (32 + 2 * texel) & 3];
}

/* The ends run from -127 to 127, and -128 counts as -127. */
static void
expand_signed (gint8 first, gint8 second, guint8 palette[8])
{
  int steps = first > second ? 7 : 5, from = MAX (first, -127) + 127, to = MAX (second, -127) + 127;

  palette[6] = 0;
  palette[7] = 255;
  for (int i = 0; i <= steps; i++)
    {
      int entry = i == 0 ? 0 : i == steps ? 1 : i + 1;

      palette[entry] = (((steps - i) * from + i * to) * 255 + 127 * steps) / (254 * steps);
    }
}

/* Each channel is 8 bytes, laid out like BC3's alpha. */
static void
decode_channels (const guint8 *block, int n_channels, gboolean is_signed, WgColour texels[16])
{
  for (int texel = 0; texel < 16; texel++)
    texels[texel] = WG_OPAQUE;
  for (int channel = 0; channel < n_channels; channel++, block += 8)
    {
      guint8 values[8];
      guint64 bits;

      memcpy (&bits, block, sizeof bits);
      if (is_signed)
        expand_signed ((gint8) block[0], (gint8) block[1], values);
      else
        wg_bc_expand_alphas (block[0], block[1], values);
      for (int texel = 0; texel < 16; texel++)
        texels[texel] |= (WgColour) values[bits >> (16 + 3 * texel) & 7] << 8 * channel;
    }
}

void
wg_bc_decode_block (WgCodec codec, const guint8 *block, WgColour texels[16])
{
  guint8 alphas[8];
  guint64 bits;

  if (codec == WG_CODEC_BC7)
    {
      wg_bc7_decode_block (block, texels);
      return;
    }
  if (codec >= WG_CODEC_BC4 && codec <= WG_CODEC_BC5_SIGNED)
    {
      decode_channels (block, wg_bc_get_block_bytes (codec) / 8,
                       codec == WG_CODEC_BC4_SIGNED || codec == WG_CODEC_BC5_SIGNED, texels);
      return;
    }
  decode_colours (codec == WG_CODEC_BC1 ? block : block + 8, codec == WG_CODEC_BC1, texels);
  if (codec == WG_CODEC_BC1)
    return;

  memcpy (&bits, block, sizeof bits);
  wg_bc_expand_alphas (block[0], block[1], alphas);
  for (int texel = 0; texel < 16; texel++)
    {
      WgColour alpha = codec == WG_CODEC_BC2 ? 17 * (bits >> 4 * texel & 15)
                                             : alphas[bits >> (16 + 3 * texel) & 7];

      texels[texel] = (texels[texel] & ~WG_OPAQUE) | alpha << 24;
    }
}
