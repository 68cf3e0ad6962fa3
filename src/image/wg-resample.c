#include "image/wg-resample.h"

/* The sum of this many bytes fits a word. */
#define LARGEST_FAST_CELL 256

WG_VECTORISED static WgColour
and_all (const WgColour *colours, gsize count)
{
  WgColour all = ~0U;

  for (gsize i = 0; i < count; i++)
    all &= colours[i];
  return all;
}

gboolean
wg_has_transparency (const WgImage *image)
{
  const gsize stretch = 4096, n_texels = wg_image_count_texels (image);

  for (gsize at = 0; at < n_texels; at += stretch)
    if (WG_ALPHA (and_all (image->colours + at, MIN (stretch, n_texels - at))) != 255)
      return TRUE;
  return FALSE;
}

/* Adds a row, `share` times, to seven rows of sums: the four channels, and then the three colours
 * weighted by alpha. The shares of one cell add up to the image's height, so the sums fit. */
WG_VECTORISED static void
add_weighted_row (guint32 *restrict sums, const WgColour *restrict row, gsize width, guint32 share)
{
  for (gsize i = 0; i < 4; i++)
    for (gsize x = 0; x < width; x++)
      sums[i * width + x] += share * (row[x] >> 8 * i & 255);
  for (gsize i = 0; i < 3; i++)
    for (gsize x = 0; x < width; x++)
      sums[(4 + i) * width + x] += share * (row[x] >> 8 * i & 255) * WG_ALPHA (row[x]);
}

/* Returns the mean over cell `x` of a row of `n_cells`, from the sums of `image`'s columns. */
static WgColour
average_columns (const WgImage *image, const guint32 *columns, int x, int n_cells)
{
  gint64 left = (gint64) x * image->width, right = left + image->width;
  guint64 totals[7] = { 0 }, area = wg_image_count_texels (image);

  for (gint64 column = left / n_cells; column * n_cells < right; column++)
    {
      guint64 share = MIN (right, (column + 1) * n_cells) - MAX (left, column * n_cells);

      for (gint64 i = 0; i < 7; i++)
        totals[i] += share * columns[i * image->width + column];
    }

  const guint64 *sums = totals[3] > 0 ? totals + 4 : totals;
  guint64 total = totals[3] > 0 ? totals[3] : area, half = total / 2;
  return WG_RGBA ((sums[0] + half) / total, (sums[1] + half) / total, (sums[2] + half) / total,
                  (totals[3] + area / 2) / area);
}

/* This takes any two sizes, and counts the parts of texels that a cell covers. */
static void
resample_exactly (const WgImage *image, WgImage *small)
{
  gsize size = 7 * sizeof (guint32) * image->width;
  g_autofree guint32 *columns = g_malloc (size);

  for (gint64 y = 0, height = small->height; y < height; y++)
    {
      gint64 top = y * image->height, bottom = top + image->height;

      memset (columns, 0, size);
      for (gint64 row = top / height; row * height < bottom; row++)
        add_weighted_row (columns, image->colours + row * image->width, image->width,
                          MIN (bottom, (row + 1) * height) - MAX (top, row * height));
      for (int x = 0; x < small->width; x++)
        small->colours[y * small->width + x] = average_columns (image, columns, x, small->width);
    }
}

/* Returns the mean of a cell of whole texels that has some alpha, four texels at a time. */
G_ALWAYS_INLINE static inline WgColour
average_whole_cell (const WgColour *corner, gsize stride, int across, int down)
{
  WgFour reds = { 0 }, greens = { 0 }, blues = { 0 }, alphas = { 0 };
  guint area = across * down;

  for (int y = 0; y < down; y++)
    for (int x = 0; x < across; x += 4)
      {
        const WgColour *row = corner + y * stride;
        WgFour texels = { row[0], across > 1 ? row[1] : 0 };

        if (across >= 4)
          memcpy (&texels, row + x, sizeof texels);
        reds += WG_RED (texels) * WG_ALPHA (texels);
        greens += WG_GREEN (texels) * WG_ALPHA (texels);
        blues += WG_BLUE (texels) * WG_ALPHA (texels);
        alphas += WG_ALPHA (texels);
      }

  guint red = wg_four_sum (reds), green = wg_four_sum (greens), blue = wg_four_sum (blues),
        alpha = wg_four_sum (alphas);
  if (alpha == 0)
    return 0;
  return WG_RGBA ((red + alpha / 2) / alpha, (green + alpha / 2) / alpha,
                  (blue + alpha / 2) / alpha, (alpha + area / 2) / area);
}

static inline gboolean
is_partial (WgColour colour)
{
  return WG_ALPHA (colour) - 1 < 254;
}

/* A plain mean is right for a cell that is all opaque or all transparent. This mends the others. */
WG_VECTORISED static void
weigh_partial_cells (WgColour *out, int count, const WgColour *in, int across, int down)
{
  const int run = 8;
  guint any = 0;

  for (int x = 0; x < count; x++)
    any |= is_partial (out[x]);
  for (int left = 0; any && left < count; left += run)
    {
      guint partial = 0;

      if (left + run > count)
        partial = (1U << (count - left)) - 1;
      else
#pragma GCC unroll 1
        for (int i = 0; i < run; i++)
          partial |= (guint) is_partial (out[left + i]) << i;
      for (; partial != 0; partial &= partial - 1)
        {
          gsize x = left + __builtin_ctz (partial);

          if (is_partial (out[x]))
            out[x] = average_whole_cell (in + x * across, (gsize) count * across, across, down);
        }
    }
}

WG_VECTORISED static void
add_rows (guint16 *restrict sums, const guint8 *restrict row, gsize size, int count)
{
  memset (sums, 0, size * sizeof *sums);
  for (; count >= 4; count -= 4, row += 4 * size)
    for (gsize i = 0; i < size; i++)
      sums[i] += row[i] + row[size + i] + row[2 * size + i] + row[3 * size + i];
  for (; count > 0; count--, row += size)
    for (gsize i = 0; i < size; i++)
      sums[i] += row[i];
}

/* A texel's four sums are the four words of one number, so they are added all at once. */
WG_VECTORISED static void
add_pairs (guint64 *restrict out, const guint64 *restrict in, gsize count)
{
  for (gsize i = 0; i < count; i++)
    out[i] = in[2 * i] + in[2 * i + 1];
}

WG_VECTORISED static void
divide (guint8 *restrict out, const guint16 *restrict sums, gsize size, int shift)
{
  for (gsize i = 0; i < size; i++)
    out[i] = (sums[i] + (1U << shift >> 1)) >> shift;
}

/* Two channels at a time, each with room to carry. */
WG_VECTORISED static void
halve_rows (WgColour *restrict out,
            const WgColour *restrict top,
            const WgColour *restrict bottom,
            gsize count)
{
  const WgColour even = 0x00FF00FF, half = 0x00020002;

  for (gsize i = 0; i < count; i++)
    {
      WgColour a = top[2 * i], b = top[2 * i + 1], c = bottom[2 * i], d = bottom[2 * i + 1];

      out[i] =
          (((a & even) + (b & even) + (c & even) + (d & even) + half) >> 2 & even) |
          (((a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + half) << 6 &
           ~even);
    }
}

void
wg_resample_halve_rows (WgColour *out, const WgColour *top, const WgColour *bottom, gsize count)
{
  g_return_if_fail (out != NULL && top != NULL && bottom != NULL);

  halve_rows (out, top, bottom, count);
}

/* This is for cells whose sides are powers of two, as nearly all are. */
static void
reduce_fast (const WgImage *image, WgImage *small, int across, int down)
{
  g_autofree guint64 *buffer = g_new (guint64, image->width * 2L);

  for (int y = 0; y < small->height; y++)
    {
      const WgColour *in = image->colours + (gsize) y * down * image->width;
      WgColour *out = small->colours + (gsize) y * small->width;
      guint64 *sums = buffer;

      if (across == 2 && down == 2)
        halve_rows (out, in, in + image->width, small->width);
      else
        {
          add_rows ((guint16 *) sums, (const guint8 *) in, image->width * sizeof *in, down);
          for (int count = image->width; count > small->width; sums += count, count /= 2)
            add_pairs (sums + count, sums, count / 2);
          divide ((guint8 *) out, (const guint16 *) sums, small->width * sizeof *out,
                  g_bit_nth_lsf ((gulong) across * down, -1));
        }
      weigh_partial_cells (out, small->width, in, across, down);
    }
}

void
wg_resample_into (const WgImage *image, WgImage *small)
{
  g_return_if_fail (image != NULL && image->colours != NULL && small != NULL);

  int width = small->width, height = small->height;
  int across = image->width / width, down = image->height / height, area = across * down;

  if (across * width != image->width || down * height != image->height || (area & (area - 1)) != 0)
    resample_exactly (image, small);
  else if (area <= LARGEST_FAST_CELL)
    reduce_fast (image, small, across, down);
  else
    {
      g_autoptr (WgImage) halfway =
          wg_image_new_rgba (image->width / MIN (across, 16), image->height / MIN (down, 16));

      wg_resample_into (image, halfway);
      wg_resample_into (halfway, small);
    }
}

WgImage *
wg_resample (WgImage *image, int width, int height)
{
  g_return_val_if_fail (image != NULL && width > 0 && height > 0, NULL);

  if (image->width == width && image->height == height)
    return wg_image_ref (image);

  WgImage *small = wg_image_new_rgba (width, height);
  wg_resample_into (image, small);
  return small;
}

WgImage *
wg_image_shrink (WgImage *image, int max_side)
{
  g_return_val_if_fail (image != NULL && max_side > 0, NULL);

  g_autoptr (WgImage) rgba = wg_image_to_rgba (image);
  int longest = MAX (MAX (image->width, image->height), max_side);

  return wg_resample (rgba, MAX (1, image->width * max_side / longest),
                      MAX (1, image->height * max_side / longest));
}
