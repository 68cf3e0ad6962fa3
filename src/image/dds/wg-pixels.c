#include "image/dds/wg-pixels.h"

int
wg_pixels_get_block_side (const WgPixelFormat *format)
{
  return format->codec == WG_CODEC_PLAIN ? 1 : WG_BLOCK_SIDE;
}

int
wg_pixels_get_block_bytes (const WgPixelFormat *format)
{
  return format->codec == WG_CODEC_PLAIN ? format->texel_bytes
                                         : wg_bc_get_block_bytes (format->codec);
}

int
wg_pixels_count_rows (const WgPixelFormat *format, int height)
{
  int side = wg_pixels_get_block_side (format);

  return (height + side - 1) / side;
}

guint64
wg_pixels_count_row_bytes (const WgPixelFormat *format, int width)
{
  return (guint64) wg_pixels_count_rows (format, width) * wg_pixels_get_block_bytes (format);
}

/* A channel keeps its top eight bits, and a shorter one is widened by repeating its bits. */
typedef struct
{
  guint32 mask;
  int shift;
  guint8 values[256];
} Channel;

static void
channel_init (Channel *channel, guint32 mask, guint8 absent)
{
  int top = g_bit_storage (mask), bits = MIN (top - g_bit_nth_lsf (mask, -1), 8);

  *channel = (Channel){ mask, MAX (top - bits, 0), { mask == 0 ? absent : 0 } };
  for (guint value = 1; mask != 0 && value < 1U << bits; value++)
    for (int place = 8 - bits; place > -bits; place -= bits)
      channel->values[value] |= place >= 0 ? value << place : value >> -place;
}

static void
decode_plain (const WgPixelFormat *format,
              const guint8 *data,
              gsize row_bytes,
              int width,
              int height,
              WgColour *out)
{
  Channel channels[4];

  for (int i = 0; i < 4; i++)
    channel_init (&channels[i], format->masks[i], i == 3 ? 255 : 0);
  for (int y = 0; y < height; y++)
    for (const guint8 *in = data + y * row_bytes, *end = in + (gsize) width * format->texel_bytes;
         in < end; in += format->texel_bytes)
      {
        guint32 stored = 0;
        WgColour colour = 0;

        for (int i = 0; i < format->texel_bytes; i++)
          stored |= (guint32) in[i] << 8 * i;
        for (int i = 0; i < 4; i++)
          colour |= (WgColour) channels[i].values[(stored & channels[i].mask) >> channels[i].shift]
                    << 8 * i;
        *out++ = colour;
      }
}

void
wg_pixels_decode_with (WgDecoder decoder,
                       const WgPixelFormat *format,
                       const guint8 *data,
                       gsize row_bytes,
                       int width,
                       int height,
                       WgColour *out)
{
  g_return_if_fail (format != NULL && data != NULL && out != NULL);

  gsize block_bytes = wg_pixels_get_block_bytes (format);

  if (format->codec == WG_CODEC_PLAIN)
    {
      decode_plain (format, data, row_bytes, width, height, out);
      return;
    }
  for (int top = 0; top < height; top += WG_BLOCK_SIDE, data += row_bytes)
    {
      WgColour *row = out + (gsize) top * width, texels[WG_BLOCK_SIDE][WG_BLOCK_SIDE];
      int rows = MIN (WG_BLOCK_SIDE, height - top);
      int n_whole = rows == WG_BLOCK_SIDE ? width / WG_BLOCK_SIDE : 0;
      int done = decoder == WG_DECODER_FASTEST
                     ? wg_bc_decode_row_avx2 (format->codec, data, n_whole, row, width)
                     : 0;

      if (done == 0 && decoder != WG_DECODER_SCALAR)
        done = wg_bc_decode_row_portable (format->codec, data, n_whole, row, width);
      for (int left = done * WG_BLOCK_SIDE; left < width; left += WG_BLOCK_SIDE)
        {
          wg_bc_decode_block (format->codec, data + left / WG_BLOCK_SIDE * block_bytes,
                              (WgColour *) texels);
          for (int y = 0; y < rows; y++)
            if (width - left >= WG_BLOCK_SIDE)
              memcpy (row + (gsize) y * width + left, texels[y], sizeof texels[y]);
            else
              memcpy (row + (gsize) y * width + left, texels[y],
                      (width - left) * sizeof (WgColour));
        }
    }
}

void
wg_pixels_decode (const WgPixelFormat *format,
                  const guint8 *data,
                  gsize row_bytes,
                  int width,
                  int height,
                  WgColour *out)
{
  wg_pixels_decode_with (WG_DECODER_FASTEST, format, data, row_bytes, width, height, out);
}
