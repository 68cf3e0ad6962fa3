#include "image/wg-enlarge.h"

#include <math.h>

/* The four values that one new texel is mixed from, along one axis. */
typedef struct
{
  int places[4];
  float weights[4];
} Taps;

struct _WgEnlarger
{
  const WgFloats *values;
  int width, height, new_width, new_height;
  WgEnlargeFlags flags;
  Taps *columns;
  WgFloats *mixed, *row;
};

static Taps
find_taps (int at, int count, int new_count, gboolean wrap, gboolean is_spline)
{
  double centre = (at + 0.5) * count / new_count - 0.5;
  int first = (int) floor (centre) - 1;
  Taps taps;

  for (int i = 0; i < 4; i++)
    {
      double x = fabs (first + i - centre), rest = 2 - x;

      taps.places[i] = wrap ? (first + i + 2 * count) % count : CLAMP (first + i, 0, count - 1);
      if (is_spline)
        taps.weights[i] = (float) (x < 1 ? (4 - 3 * x * x * rest) / 6 : rest * rest * rest / 6);
      else
        taps.weights[i] = (float) (x < 1 ? 1 + x * x * (1.5 * x - 2.5) : rest * rest * (1 - x) / 2);
    }
  return taps;
}

WgEnlarger *
wg_enlarger_new (const WgFloats *values,
                 int width,
                 int height,
                 int new_width,
                 int new_height,
                 WgEnlargeFlags flags)
{
  g_return_val_if_fail (
      values != NULL && MIN (width, height) > 0 && MIN (new_width, new_height) > 0, NULL);

  WgEnlarger *enlarger = g_new (WgEnlarger, 1);

  *enlarger = (WgEnlarger){ values,
                            width,
                            height,
                            new_width,
                            new_height,
                            flags,
                            g_new (Taps, new_width),
                            g_new (WgFloats, width),
                            g_new (WgFloats, new_width) };
  for (int x = 0; x < new_width; x++)
    enlarger->columns[x] =
        find_taps (x, width, new_width, flags & WG_ENLARGE_WRAP_X, flags & WG_ENLARGE_B_SPLINE);
  return enlarger;
}

void
wg_enlarger_free (WgEnlarger *enlarger)
{
  g_return_if_fail (enlarger != NULL);

  g_free (enlarger->row);
  g_free (enlarger->mixed);
  g_free (enlarger->columns);
  g_free (enlarger);
}

static inline WgFloats
mix (const WgFloats *values, gsize stride, const Taps *taps)
{
  return values[taps->places[0] * stride] * taps->weights[0] +
         values[taps->places[1] * stride] * taps->weights[1] +
         values[taps->places[2] * stride] * taps->weights[2] +
         values[taps->places[3] * stride] * taps->weights[3];
}

const WgFloats *
wg_enlarger_get_row (WgEnlarger *enlarger, int y)
{
  g_return_val_if_fail (enlarger != NULL, NULL);

  Taps rows =
      find_taps (y, enlarger->height, enlarger->new_height, enlarger->flags & WG_ENLARGE_WRAP_Y,
                 enlarger->flags & WG_ENLARGE_B_SPLINE);

  for (int x = 0; x < enlarger->width; x++)
    enlarger->mixed[x] = mix (enlarger->values + x, enlarger->width, &rows);
  for (int x = 0; x < enlarger->new_width; x++)
    enlarger->row[x] = mix (enlarger->mixed, 1, &enlarger->columns[x]);
  return enlarger->row;
}

WgImage *
wg_enlarge (const WgImage *image, int width, int height, WgEnlargeFlags flags)
{
  g_return_val_if_fail (image != NULL && image->colours != NULL, NULL);

  g_autofree WgFloats *values = g_new (WgFloats, wg_image_count_texels (image));
  g_autoptr (WgEnlarger) enlarger =
      wg_enlarger_new (values, image->width, image->height, width, height, flags);
  WgImage *large = wg_image_new_rgba (width, height);

  for (gsize i = 0, count = wg_image_count_texels (image); i < count; i++)
    values[i] = wg_floats_from_colour (image->colours[i]);
  for (int y = 0; y < height; y++)
    {
      const WgFloats *row = wg_enlarger_get_row (enlarger, y);

      for (int x = 0; x < width; x++)
        large->colours[(gsize) y * width + x] = wg_floats_to_colour (row[x]);
    }
  return large;
}
