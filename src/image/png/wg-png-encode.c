/* Writing PNG. The choices favour speed: a whole game is thousands of pictures. */
#include "image/png/wg-png.h"

#include "image/png/wg-deflate.h"
#include "image/wg-resample.h"

#include <zlib.h>

static void
append_u32 (GByteArray *file, guint32 value)
{
  guint32 big = GUINT32_TO_BE (value);

  g_byte_array_append (file, (const guint8 *) &big, sizeof big);
}

/* Returns where the bytes that its CRC covers start. */
static guint
begin_chunk (GByteArray *file, const char *type, gsize size)
{
  append_u32 (file, size);
  return g_byte_array_append (file, (const guint8 *) type, 4)->len - 4;
}

static void
end_chunk (GByteArray *file, guint start)
{
  append_u32 (file, crc32 (0, file->data + start, file->len - start));
}

void
wg_png_append_chunk (GByteArray *file, const char *type, const void *data, gsize size)
{
  guint start = begin_chunk (file, type, size);

  end_chunk (g_byte_array_append (file, data, size), start);
}

static void
append_header (GByteArray *file, const WgImage *image, WgPngColourType type)
{
  g_autoptr (GByteArray) header = g_byte_array_new ();

  append_u32 (header, image->width);
  append_u32 (header, image->height);
  g_byte_array_append (header, (const guint8[]){ 8, type, 0, 0, 0 }, 5);
  g_byte_array_append (file, (const guint8 *) WG_PNG_SIGNATURE, 8);
  wg_png_append_chunk (file, "IHDR", header->data, header->len);
}

static void
append_palette (GByteArray *file, const WgColour *palette)
{
  guint8 rgb[WG_PALETTE_SIZE][3], alpha[WG_PALETTE_SIZE];
  gsize n_alphas = 0;

  for (gsize i = 0; i < WG_PALETTE_SIZE; i++)
    {
      memcpy (rgb[i], &palette[i], 3);
      alpha[i] = WG_ALPHA (palette[i]);
      if (alpha[i] != 255)
        n_alphas = i + 1;
    }
  wg_png_append_chunk (file, "PLTE", rgb, sizeof rgb);
  if (n_alphas > 0)
    wg_png_append_chunk (file, "tRNS", alpha, n_alphas);
}

/* Indices are not quantities, so no filter helps them. Colours get the Sub filter, which
 * may write one byte past the row. */
static void
filter_row (const WgImage *image, int y, int channels, guint8 *out)
{
  typedef guint8 Bytes __attribute__ ((vector_size (sizeof (WgFour))));
  gsize start = (gsize) y * image->width;

  *out++ = image->indices == NULL;
  if (image->indices != NULL)
    {
      memcpy (out, image->indices + start, image->width);
      return;
    }

  const WgColour *row = image->colours + start;
  const gsize width = image->width;
  gsize x = 1;

  /* Four texels are subtracted at once. Each is stored whole, and the next may cover its alpha. */
  memcpy (out, row, sizeof *row);
  for (; x + 4 <= width; x += 4)
    {
      Bytes texels, left;

      memcpy (&texels, row + x, sizeof texels);
      memcpy (&left, row + x - 1, sizeof left);
#pragma GCC unroll 4
      for (gsize i = 0; i < 4; i++)
        memcpy (out + (x + i) * channels, &(WgColour){ ((WgFour) (texels - left))[i] },
                sizeof *row);
    }
  for (; x < width; x++)
    for (int i = 0; i < channels; i++)
      out[x * channels + i] = wg_channel (row[x], i) - wg_channel (row[x - 1], i);
}

/* `sequence` is 0 for the picture itself, or else the number of a later frame's chunk. */
static void
append_pixels (GByteArray *file, const WgImage *image, int channels, guint32 sequence)
{
  gsize stride = (gsize) image->width * channels + 1, size = stride * image->height;
  g_autofree guint8 *rows = g_malloc (size + 1);

  for (int y = 0; y < image->height; y++)
    filter_row (image, y, channels, rows + y * stride);

  g_autoptr (GBytes) packed = wg_deflate_rows (rows, size, stride);
  guint start = begin_chunk (file, sequence == 0 ? "IDAT" : "fdAT",
                             g_bytes_get_size (packed) + (sequence == 0 ? 0 : 4));
  if (sequence != 0)
    append_u32 (file, sequence);
  g_byte_array_append (file, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  end_chunk (file, start);
}

GBytes *
wg_png_encode (const WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  GByteArray *file = g_byte_array_new ();
  int channels = image->indices != NULL ? 1 : wg_has_transparency (image) ? 4 : 3;

  append_header (file, image,
                 channels == 1   ? WG_PNG_INDEXED
                 : channels == 4 ? WG_PNG_RGBA
                                 : WG_PNG_RGB);
  if (image->indices != NULL)
    append_palette (file, image->palette);
  append_pixels (file, image, channels, 0);
  wg_png_append_chunk (file, "IEND", "", 0);
  return g_byte_array_free_to_bytes (file);
}

static void
append_frame_control (GByteArray *file, const WgImage *image, guint32 sequence, double seconds)
{
  /* 60ths of a second stay exact, up to nine seconds. */
  guint32 per_second = seconds < 9 ? 6000 : 1;
  guint32 delay = MIN (seconds * per_second + 0.5, G_MAXUINT16);
  const guint32 words[] = { sequence, image->width, image->height, 0, 0, delay << 16 | per_second };
  g_autoptr (GByteArray) control = g_byte_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    append_u32 (control, words[i]);
  /* Nothing is disposed of or blended: each frame replaces the last. */
  g_byte_array_append (control, (const guint8[]){ 0, 0 }, 2);
  wg_png_append_chunk (file, "fcTL", control->data, control->len);
}

GBytes *
wg_png_encode_frame (const WgImage *image, guint index, guint n_frames, double seconds)
{
  GByteArray *file = g_byte_array_new ();

  if (index == 0)
    {
      append_header (file, image, image->indices != NULL ? WG_PNG_INDEXED : WG_PNG_RGBA);
      wg_png_append_chunk (file, "acTL", (const guint32[]){ GUINT32_TO_BE (n_frames), 0 }, 8);
      if (image->indices != NULL)
        append_palette (file, image->palette);
    }
  append_frame_control (file, image, index > 0 ? 2 * index - 1 : 0, seconds);
  append_pixels (file, image, image->indices != NULL ? 1 : 4, 2 * index);
  if (index + 1 == n_frames)
    wg_png_append_chunk (file, "IEND", "", 0);
  return g_byte_array_free_to_bytes (file);
}
