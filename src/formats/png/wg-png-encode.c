/* Writing PNG. The choices favour speed: a whole game is thousands of pictures. */
#include "formats/png/wg-png.h"

#include <zlib.h>

static void
append_u32 (GByteArray *file, guint32 value)
{
  guint32 big = GUINT32_TO_BE (value);

  g_byte_array_append (file, (const guint8 *) &big, sizeof big);
}

void
wg_png_append_chunk (GByteArray *file, const char *type, const void *data, gsize size)
{
  append_u32 (file, size);
  guint start = file->len;
  g_byte_array_append (file, (const guint8 *) type, 4);
  g_byte_array_append (file, data, size);
  append_u32 (file, crc32 (0, file->data + start, size + 4));
}

static gboolean
has_alpha (const WgImage *image)
{
  gsize n_texels = wg_image_count_texels (image);
  WgColour all = WG_OPAQUE;

  for (gsize i = 0; i < n_texels; i++)
    all &= image->colours[i];
  return all != WG_OPAQUE;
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

/* Indices are not quantities, so no filter helps them. Colours get the Sub filter. */
static void
filter_row (const WgImage *image, int y, int channels, guint8 *out)
{
  gsize start = (gsize) y * image->width;
  WgColour left = 0;

  *out++ = image->indices == NULL;
  if (image->indices != NULL)
    {
      memcpy (out, image->indices + start, image->width);
      return;
    }
  for (int x = 0; x < image->width; x++)
    {
      WgColour colour = image->colours[start + x];

      for (int shift = 0; shift < 8 * channels; shift += 8)
        *out++ = (colour >> shift) - (left >> shift);
      left = colour;
    }
}

static void
append_pixels (GByteArray *file, const WgImage *image, int channels)
{
  gsize stride = (gsize) image->width * channels + 1, size = stride * image->height;
  g_autofree guint8 *rows = g_malloc (size);
  z_stream stream = { 0 };

  for (int y = 0; y < image->height; y++)
    filter_row (image, y, channels, rows + y * stride);

  /* On noisy indices the search for matches costs most of the time and finds almost nothing. */
  if (deflateInit2 (&stream, 1, Z_DEFLATED, MAX_WBITS, 8,
                    channels == 1 ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
    g_error ("zlib is out of memory");
  gsize bound = deflateBound (&stream, size);
  g_autofree guint8 *packed = g_malloc (bound);
  stream.next_in = rows;
  stream.avail_in = size;
  stream.next_out = packed;
  stream.avail_out = bound;
  deflate (&stream, Z_FINISH);
  wg_png_append_chunk (file, "IDAT", packed, stream.total_out);
  deflateEnd (&stream);
}

GBytes *
wg_png_encode (const WgImage *image)
{
  GByteArray *file = g_byte_array_new ();
  int channels = image->indices != NULL ? 1 : has_alpha (image) ? 4 : 3;

  append_header (file, image,
                 channels == 1   ? WG_PNG_INDEXED
                 : channels == 4 ? WG_PNG_RGBA
                                 : WG_PNG_RGB);
  if (image->indices != NULL)
    append_palette (file, image->palette);
  append_pixels (file, image, channels);
  wg_png_append_chunk (file, "IEND", "", 0);
  return g_byte_array_free_to_bytes (file);
}
