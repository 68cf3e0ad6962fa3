/* From a PNG's IDAT chunks to pixels, a row at a time. */
#include "image/png/wg-png.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <zlib.h>

/* Deflate cannot do better than this, so a size beyond it is refused before it is allocated. */
#define BEST_DEFLATE_RATIO 1032

typedef struct
{
  int x, y, step_x, step_y;
} Pass;

typedef struct
{
  const WgPng *png;
  z_stream stream;
  guint chunk;
  guint64 used_of_chunk;
  WgPngVerdict verdict;
  guint8 input[65536];
} Inflater;

static gboolean
fail (Inflater *inflater, WgPngVerdict verdict, int filter, GError **error)
{
  const GArray *data = inflater->png->data;
  g_autofree char *cause =
      verdict == WG_PNG_BAD_FILTER
          ? g_strdup_printf (_ ("A row names filter %d, which does not exist."), filter)
          : g_strdup (verdict == WG_PNG_BAD_ZLIB ? _ ("The compressed data is damaged.")
                                                 : _ ("The data ends before the last row."));

  inflater->verdict = verdict;

  return wg_fail_at (error, WG_ERROR_DAMAGED,
                     g_array_index (data, WgLocation, MIN (inflater->chunk, data->len - 1)).offset -
                         8,
                     _ ("%s chunk: %s Export the picture again."), "IDAT", cause);
}

/* Leaves the input empty when the chunks are used up. */
static gboolean
refill (Inflater *inflater, GError **error)
{
  const GArray *data = inflater->png->data;

  for (; inflater->chunk < data->len; inflater->chunk++, inflater->used_of_chunk = 0)
    {
      const WgLocation *chunk = &g_array_index (data, WgLocation, inflater->chunk);
      gsize size = MIN (sizeof inflater->input, chunk->size - inflater->used_of_chunk);

      if (size == 0)
        continue;
      inflater->stream.next_in = inflater->input;
      inflater->stream.avail_in = size;
      inflater->used_of_chunk += size;
      return wg_source_read (chunk->source, chunk->offset + inflater->used_of_chunk - size, size,
                             inflater->input, error);
    }
  return TRUE;
}

static gboolean
inflate_row (Inflater *inflater, guint8 *row, gsize size, GError **error)
{
  inflater->stream.next_out = row;
  inflater->stream.avail_out = size;
  while (inflater->stream.avail_out > 0)
    {
      if (inflater->stream.avail_in == 0 && !refill (inflater, error))
        return FALSE;

      int status = inflate (&inflater->stream, Z_NO_FLUSH);
      if (status == Z_BUF_ERROR || (status == Z_STREAM_END && inflater->stream.avail_out > 0))
        return fail (inflater, WG_PNG_SHORT_PIXEL_DATA, 0, error);
      if (status != Z_OK && status != Z_STREAM_END)
        return fail (inflater, WG_PNG_BAD_ZLIB, 0, error);
    }
  return TRUE;
}

static int
predict_paeth (int left, int up, int corner)
{
  int from_left = abs (up - corner), from_up = abs (left - corner),
      from_corner = abs (left + up - 2 * corner);

  int nearer = from_up <= from_corner ? up : corner;

  /* Written so, it needs no branch, which noise would defeat. */
  return from_left <= MIN (from_up, from_corner) ? left : nearer;
}

/* Both rows have `unit` zero bytes before their start. */
static gboolean
unfilter (int filter, guint8 *row, const guint8 *above, gssize size, int unit)
{
  switch (filter)
    {
    case 0:
      return TRUE;
    case 1:
      for (gssize i = 0; i < size; i++)
        row[i] += row[i - unit];
      return TRUE;
    case 2:
      for (gssize i = 0; i < size; i++)
        row[i] += above[i];
      return TRUE;
    case 3:
      for (gssize i = 0; i < size; i++)
        row[i] += (row[i - unit] + above[i]) >> 1;
      return TRUE;
    case 4:
      for (gssize i = 0; i < size; i++)
        row[i] += predict_paeth (row[i - unit], above[i], above[i - unit]);
      return TRUE;
    default:
      return FALSE;
    }
}

static int
count_channels (const WgPng *png)
{
  static const int channels[] = { [WG_PNG_GREY] = 1,
                                  [WG_PNG_RGB] = 3,
                                  [WG_PNG_INDEXED] = 1,
                                  [WG_PNG_GREY_ALPHA] = 2,
                                  [WG_PNG_RGBA] = 4 };

  return channels[png->colour_type];
}

static inline guint
get_sample (const guint8 *row, int index, int depth)
{
  int bit = index * depth;

  if (depth == 8)
    return row[index];
  if (depth == 16)
    return row[bit / 8] << 8 | row[bit / 8 + 1];
  return row[bit / 8] >> (8 - depth - bit % 8) & ((1 << depth) - 1);
}

static inline guint
to_byte (guint sample, int depth)
{
  return depth >= 8 ? sample >> (depth - 8) : sample * 255 / ((1 << depth) - 1);
}

static WgColour
get_colour (const WgPng *png, const guint8 *row, int x, int channels)
{
  int first = x * channels, stride = channels >= 3, depth = png->depth;
  guint red = get_sample (row, first, depth), green = get_sample (row, first + stride, depth),
        blue = get_sample (row, first + 2 * stride, depth);
  guint alpha = 255;

  if (channels % 2 == 0)
    alpha = to_byte (get_sample (row, first + channels - 1, depth), depth);
  else if (png->has_transparency && red == png->key[0] && green == png->key[1] &&
           blue == png->key[2])
    alpha = 0;
  return WG_RGBA (to_byte (red, depth), to_byte (green, depth), to_byte (blue, depth), alpha);
}

/* Nearly every large picture is plain RGB or RGBA. The row has a spare byte after its end. */
static void
copy_plain_row (WgColour *out, const guint8 *row, gsize width, gsize channels)
{
  for (gsize x = 0; x < width; x++)
    {
      memcpy (out + x, row + x * channels, sizeof *out);
      out[x] |= channels == 3 ? WG_OPAQUE : 0;
    }
}

static gboolean
decode_pass (Inflater *inflater, const Pass *pass, WgImage *image, GError **error)
{
  enum
  {
    MARGIN = 8
  };
  const WgPng *png = inflater->png;
  int channels = count_channels (png), unit = MAX (1, channels * png->depth / 8);
  int width = (png->width - pass->x + pass->step_x - 1) / pass->step_x;
  gsize size = ((gsize) width * channels * png->depth + 7) / 8;
  g_autofree guint8 *rows = g_malloc0 (2 * (MARGIN + size) + 1);
  gboolean is_plain =
      png->depth == 8 && channels >= 3 && !png->interlaced && !png->has_transparency;

  for (int y = pass->y, turn = 0; y < png->height && width > 0; y += pass->step_y, turn ^= 1)
    {
      guint8 *row = rows + turn * (MARGIN + size) + MARGIN;
      const guint8 *above = rows + !turn * (MARGIN + size) + MARGIN;

      if (!inflate_row (inflater, row - 1, size + 1, error))
        return FALSE;

      int filter = row[-1];
      row[-1] = 0;
      if (!unfilter (filter, row, above, size, unit))
        return fail (inflater, WG_PNG_BAD_FILTER, filter, error);

      gsize at = (gsize) y * png->width + pass->x;
      if (is_plain)
        {
          copy_plain_row (image->colours + at, row, width, channels);
          continue;
        }
      for (int x = 0; x < width; x++, at += pass->step_x)
        if (image->indices != NULL)
          image->indices[at] = get_sample (row, x, png->depth);
        else
          image->colours[at] = get_colour (png, row, x, channels);
    }
  return TRUE;
}

static gboolean
data_could_suffice (const WgPng *png)
{
  guint64 packed = 0;

  for (guint i = 0; i < png->data->len; i++)
    packed += g_array_index (png->data, WgLocation, i).size;
  return (guint64) png->width * png->height * count_channels (png) * png->depth / 8 <=
         packed * BEST_DEFLATE_RATIO;
}

static WgImage *
make_image (const WgPng *png)
{
  if (png->colour_type != WG_PNG_INDEXED)
    return wg_image_new_rgba (png->width, png->height);

  WgImage *image = wg_image_new_indexed (png->width, png->height, png->palette);
  for (int i = png->n_colours; i < WG_PALETTE_SIZE; i++)
    image->palette[i] = WG_MISSING_COLOUR;
  return image;
}

/* Nova unpacks everything before it looks at a row, so damage anywhere is what it reports. */
static gboolean
rest_is_damaged (Inflater *inflater)
{
  guint8 block[16384];

  while (inflater->stream.total_out < WG_MAX_UNPACKED_BYTES &&
         inflate_row (inflater, block, sizeof block, NULL))
    continue;
  return inflater->verdict == WG_PNG_BAD_ZLIB;
}

WgImage *
wg_png_decode (const WgPng *png, GError **error)
{
  return wg_png_decode_rows (png, NULL, error);
}

WgImage *
wg_png_decode_rows (const WgPng *png, WgPngVerdict *verdict, GError **error)
{
  static const Pass whole[] = { { 0, 0, 1, 1 } };
  static const Pass adam7[] = { { 0, 0, 8, 8 }, { 4, 0, 8, 8 }, { 0, 4, 4, 8 }, { 2, 0, 4, 4 },
                                { 0, 2, 2, 4 }, { 1, 0, 2, 2 }, { 0, 1, 1, 2 } };
  g_autofree Inflater *inflater = g_new0 (Inflater, 1);

  inflater->png = png;
  inflater->verdict = WG_PNG_UNREADABLE;

  gboolean ok = (inflateInit (&inflater->stream) == Z_OK && data_could_suffice (png)) ||
                fail (inflater, WG_PNG_SHORT_PIXEL_DATA, 0, error);
  g_autoptr (WgImage) image = ok ? make_image (png) : NULL;
  for (gsize i = 0; ok && i < (png->interlaced ? G_N_ELEMENTS (adam7) : 1); i++)
    ok = decode_pass (inflater, png->interlaced ? &adam7[i] : whole, image, error);

  if (verdict != NULL)
    *verdict = ok ? WG_PNG_OK : inflater->verdict;
  if (verdict != NULL && *verdict != WG_PNG_UNREADABLE && rest_is_damaged (inflater))
    {
      g_clear_error (error);
      ok = fail (inflater, *verdict = WG_PNG_BAD_ZLIB, 0, error);
    }
  inflateEnd (&inflater->stream);
  return ok ? g_steal_pointer (&image) : NULL;
}
