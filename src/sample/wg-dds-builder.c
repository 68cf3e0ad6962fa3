#include "sample/wg-dds-builder.h"

#include "image/wg-resample.h"
#include "sample/wg-bytes.h"

#include <math.h>

static guint16
pack_colour (const float colour[3])
{
  static const int tops[3] = { 31, 63, 31 }, shifts[3] = { 11, 5, 0 };
  guint packed = 0;

  for (int i = 0; i < 3; i++)
    packed |= (guint) (CLAMP (colour[i], 0, 255) * tops[i] / 255 + 0.5F) << shifts[i];
  return packed;
}

/* The ends of the line along which the colours spread most. */
static void
choose_ends (const WgColour *colours, int count, guint16 ends[2])
{
  float mean[3] = { 0 }, offsets[16][3], axis[3] = { 0.5F, 0.8F, 0.3F }, least = 0, most = 0,
        points[2][3];

  for (int t = 0; t < count; t++)
    for (int i = 0; i < 3; i++)
      mean[i] += (float) wg_channel (colours[t], i) / count;
  for (int t = 0; t < count; t++)
    for (int i = 0; i < 3; i++)
      offsets[t][i] = wg_channel (colours[t], i) - mean[i];

  for (int round = 0; round < 3; round++)
    {
      float next[3] = { 0 };

      least = most = 0;
      for (int t = 0; t < count; t++)
        {
          float along = offsets[t][0] * axis[0] + offsets[t][1] * axis[1] + offsets[t][2] * axis[2];

          least = MIN (least, along);
          most = MAX (most, along);
          for (int i = 0; i < 3; i++)
            next[i] += along * offsets[t][i];
        }

      float length = sqrtf (next[0] * next[0] + next[1] * next[1] + next[2] * next[2]);
      for (int i = 0; i < 3 && round < 2 && length > 0; i++)
        axis[i] = next[i] / length;
    }
  for (int i = 0; i < 3; i++)
    {
      points[0][i] = mean[i] + axis[i] * most;
      points[1][i] = mean[i] + axis[i] * least;
    }
  ends[0] = MAX (pack_colour (points[0]), pack_colour (points[1]));
  ends[1] = MIN (pack_colour (points[0]), pack_colour (points[1]));
}

static guint
choose_entry (const WgColour palette[4], WgColour colour)
{
  int least = G_MAXINT;
  guint best = 0;

  for (guint entry = 0; entry < 4 && WG_ALPHA (palette[entry]) > 0; entry++)
    {
      int error = 0;

      for (int i = 0; i < 3; i++)
        error += (wg_channel (palette[entry], i) - wg_channel (colour, i)) *
                 (wg_channel (palette[entry], i) - wg_channel (colour, i));
      best = error < least ? entry : best;
      least = MIN (least, error);
    }
  return best;
}

static guint64
encode_colours (const WgColour texels[16], gboolean is_bc1)
{
  WgColour shown[16], palette[4];
  guint16 ends[2];
  int count = 0;

  for (int t = 0; t < 16; t++)
    if (!is_bc1 || wg_is_visible (texels[t]))
      shown[count++] = texels[t];
  choose_ends (shown, count, ends);

  /* The smaller end first asks for the mode with a transparent entry. */
  guint16 first = ends[count < 16], second = ends[count == 16];
  guint64 bits = first | (guint64) second << 16;
  wg_bc_expand_colours (first, second, is_bc1, palette);
  for (int t = 0; t < 16; t++)
    bits |= (guint64) (is_bc1 && !wg_is_visible (texels[t]) ? 3 : choose_entry (palette, texels[t]))
            << (32 + 2 * t);
  return bits;
}

static guint64
encode_alphas (const WgColour texels[16], WgCodec codec)
{
  guint8 least = 255, most = 0, palette[8];

  for (int t = 0; t < 16; t++)
    {
      least = MIN (least, WG_ALPHA (texels[t]));
      most = MAX (most, WG_ALPHA (texels[t]));
    }
  wg_bc_expand_alphas (most, least, palette);

  guint64 bits = codec == WG_CODEC_BC3 ? most | least << 8 : 0;
  for (int t = 0; t < 16; t++)
    {
      int alpha = WG_ALPHA (texels[t]);
      guint64 best = 0;

      for (guint entry = 1; entry < 8 && least < most; entry++)
        if (ABS (palette[entry] - alpha) < ABS (palette[best] - alpha))
          best = entry;
      bits |= codec == WG_CODEC_BC3 ? best << (16 + 3 * t) : (guint64) ((alpha + 8) / 17) << 4 * t;
    }
  return bits;
}

void
wg_dds_append_blocks (GByteArray *file, const WgImage *image, WgCodec codec)
{
  for (int top = 0; top < image->height; top += WG_BLOCK_SIDE)
    for (int left = 0; left < image->width; left += WG_BLOCK_SIDE)
      {
        WgColour texels[16];
        guint64 block[2];
        int count = 0;

        for (int t = 0; t < 16; t++)
          texels[t] = wg_image_get_colour (image, MIN (left + t % 4, image->width - 1),
                                           MIN (top + t / 4, image->height - 1));
        if (codec != WG_CODEC_BC1)
          block[count++] = encode_alphas (texels, codec);
        block[count++] = encode_colours (texels, codec == WG_CODEC_BC1);
        g_byte_array_append (file, (const guint8 *) block, count * sizeof *block);
      }
}

GBytes *
wg_dds_build (WgImage *image, WgCodec codec, int max_mips, WgImage *mip_source)
{
  g_return_val_if_fail (image != NULL, NULL);

  int n_mips = MIN (max_mips, wg_dds_count_full_chain (image->width, image->height));
  WgPixelFormat format = { codec };
  guint32 header[32] = {
    [1] = WG_DDS_HEADER_SIZE,
    0xA1007,
    image->height,
    image->width,
    wg_pixels_count_row_bytes (&format, image->width) *
        wg_pixels_count_rows (&format, image->height),
    [7] = n_mips,
    [19] = WG_DDS_PIXEL_FORMAT_SIZE,
    0x4,
    [27] = n_mips > 1 ? 0x401008 : 0x1000,
  };
  GByteArray *file = g_byte_array_new ();
  g_autoptr (WgImage) larger = wg_image_to_rgba (mip_source ?: image);

  memcpy (&header[0], (char[]){ 'D', 'D', 'S', ' ' }, 4);
  memcpy (&header[21], codec == WG_CODEC_BC1 ? "DXT1" : codec == WG_CODEC_BC2 ? "DXT3" : "DXT5", 4);
  g_byte_array_append (file, (const guint8 *) header, sizeof header);
  wg_dds_append_blocks (file, image, codec);
  for (int level = 1; level < n_mips; level++)
    {
      WgImage *mip =
          wg_resample (larger, MAX (1, image->width >> level), MAX (1, image->height >> level));

      wg_dds_append_blocks (file, mip, codec);
      wg_image_unref (larger);
      larger = mip;
    }
  return g_byte_array_free_to_bytes (file);
}
