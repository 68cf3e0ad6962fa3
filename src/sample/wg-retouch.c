#include "sample/wg-retouch.h"

#include "image/wg-resample.h"

#include <math.h>

#define TAPS 6

static double
cubic (double x, double b, double c)
{
  if (x < 1)
    return ((12 - 9 * b - 6 * c) * x * x * x + (-18 + 12 * b + 6 * c) * x * x + 6 - 2 * b) / 6;
  return x < 2 ? ((-b - 6 * c) * x * x * x + (6 * b + 30 * c) * x * x + (-12 * b - 48 * c) * x +
                  8 * b + 24 * c) /
                     6
               : 0;
}

static double
weigh (WgEnlargeFilter filter, double x)
{
  switch (filter)
    {
    case WG_ENLARGE_NEAREST:
      return x < 0.5;
    case WG_ENLARGE_BILINEAR:
      return MAX (0, 1 - x);
    case WG_ENLARGE_MITCHELL:
      return cubic (x, 1 / 3.0, 1 / 3.0);
    case WG_ENLARGE_BICUBIC:
      return cubic (x, 0, 0.5);
    default:
      return x == 0  ? 1
             : x < 3 ? 3 * sin (G_PI * x) * sin (G_PI * x / 3) / (G_PI * G_PI * x * x)
                     : 0;
    }
}

static guint8
to_byte (int value)
{
  return CLAMP (value, 0, 255);
}

/* Enlarges downwards and returns the result transposed, so that twice does both directions. */
static WgImage *
stretch (const WgImage *image, int factor, WgEnlargeFilter filter, gboolean wrap)
{
  WgImage *result = wg_image_new_rgba (image->height * factor, image->width);
  gsize size = image->width * sizeof (WgColour);
  g_autofree float *sums = g_new (float, size);

  for (int y = 0; y < result->width; y++)
    {
      double centre = (y + 0.5) / factor - 0.5, total = 0;
      int first = (int) floor (centre) - TAPS / 2 + 1;

      memset (sums, 0, size * sizeof *sums);
      for (int tap = first; tap < first + TAPS; tap++)
        {
          int row = wrap ? (tap + TAPS * image->height) % image->height
                         : CLAMP (tap, 0, image->height - 1);
          const guint8 *in = (const guint8 *) image->colours + row * size;
          float weight = weigh (filter, fabs (tap - centre));

          for (gsize i = 0; i < size; i++)
            sums[i] += weight * in[i];
          total += weight;
        }
      for (gsize i = 0; i < size; i++)
        ((guint8 *) &result->colours[i / 4 * result->width + y])[i % 4] =
            to_byte ((int) (sums[i] * (float) (1 / total) + 0.5F));
    }
  return result;
}

WgImage *
wg_retouch_enlarge (const WgImage *image, int factor, WgEnlargeFilter filter, gboolean wrap)
{
  g_autoptr (WgImage) tall = stretch (image, factor, filter, wrap);

  return stretch (tall, factor, filter, wrap);
}

static WgColour
brighten (WgColour colour, int levels)
{
  return WG_RGBA (to_byte (wg_channel (colour, 0) + levels),
                  to_byte (wg_channel (colour, 1) + levels),
                  to_byte (wg_channel (colour, 2) + levels), WG_ALPHA (colour));
}

void
wg_retouch_sharpen (WgImage *image, int percent)
{
  g_return_if_fail (image != NULL);

  g_autofree guint8 *before = g_memdup2 (image->colours, wg_image_count_bytes (image));
  gsize size = image->width * sizeof (WgColour);

  for (int y = 0; y < image->height; y++)
    {
      const guint8 *row = before + y * size, *above = y > 0 ? row - size : row,
                   *below = y + 1 < image->height ? row + size : row;

      for (gsize i = 0; i < size; i++)
        {
          gsize left = i >= 4 ? i - 4 : i, right = i + 4 < size ? i + 4 : i;
          int around = above[left] + above[i] + above[right] + row[left] + row[i] + row[right] +
                       below[left] + below[i] + below[right];

          if (i % 4 < 3)
            ((guint8 *) image->colours)[y * size + i] =
                to_byte (row[i] + (9 * row[i] - around) * percent / 900);
        }
    }
}

void
wg_retouch_add_noise (WgImage *image, int amplitude, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (gsize i = 0; i < wg_image_count_texels (image); i++)
    image->colours[i] =
        brighten (image->colours[i], (int) (g_rand_int (random) % (2 * amplitude + 1)) - amplitude);
}

void
wg_retouch_tint (WgImage *image, const int percents[3], const int offsets[3])
{
  for (gsize at = 0; at < wg_image_count_texels (image); at++)
    for (int i = 0; i < 3; i++)
      ((guint8 *) &image->colours[at])[i] =
          to_byte ((wg_channel (image->colours[at], i) * percents[i] + 50) / 100 + offsets[i]);
}

void
wg_retouch_add_seam (WgImage *image, gboolean row, int levels)
{
  g_return_if_fail (image != NULL);

  WgColour *last = image->colours + wg_image_count_texels (image) - 1;

  for (gsize i = 0; i < (gsize) (row ? image->width : image->height); i++)
    {
      WgColour *texel = last - (row ? i : i * image->width);

      *texel = brighten (*texel, levels);
    }
}

void
wg_retouch_move_mask (WgImage *image, int dx, int dy)
{
  g_return_if_fail (image != NULL);

  g_autofree WgColour *before = g_memdup2 (image->colours, wg_image_count_bytes (image));

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        WgColour *to = &image->colours[(gsize) ((y + dy) % image->height) * image->width +
                                       (x + dx) % image->width];

        *to = (*to & ~WG_OPAQUE) | (before[(gsize) y * image->width + x] & WG_OPAQUE);
      }
}

void
wg_retouch_fill_under_mask (WgImage *image, WgColour colour)
{
  for (gsize i = 0; i < wg_image_count_texels (image); i++)
    if (!wg_is_visible (image->colours[i]))
      image->colours[i] = (image->colours[i] & WG_OPAQUE) | (colour & ~WG_OPAQUE);
}

void
wg_retouch_add_rim (WgImage *image, int width, WgColour colour)
{
  g_return_if_fail (image != NULL);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        WgColour *texel = &image->colours[(gsize) y * image->width + x], around = ~0U;

        for (int row = MAX (y - width, 0);
             row <= MIN (y + width, image->height - 1) && wg_is_visible (*texel & around); row++)
          for (int column = MAX (x - width, 0); column <= MIN (x + width, image->width - 1);
               column++)
            around &= image->colours[(gsize) row * image->width + column];
        if (!wg_is_visible (around))
          *texel = (*texel & WG_OPAQUE) | (colour & ~WG_OPAQUE);
      }
}

void
wg_retouch_flip (WgImage *image, gboolean upside_down)
{
  g_return_if_fail (image != NULL);

  g_autofree WgColour *before = g_memdup2 (image->colours, wg_image_count_bytes (image));

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      image->colours[(gsize) y * image->width + x] =
          before[(gsize) (upside_down ? image->height - 1 - y : y) * image->width +
                 (upside_down ? x : image->width - 1 - x)];
}
