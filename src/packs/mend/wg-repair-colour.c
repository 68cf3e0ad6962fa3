/* Gives a picture the original's broad colours. A gain for each channel takes out most of a tint,
 * and what is left is measured on a coarse grid and subtracted smoothly, so no detail is touched.
 */
#include "image/wg-enlarge.h"
#include "image/wg-resample.h"
#include "packs/mend/wg-repairs.h"

/* This is in original texels. */
#define CELL_SIDE 4

/* Returns the factors that bring the means together. Both are of one size. */
static WgFloats
measure_gain (const WgImage *reduced, const WgImage *original)
{
  /* A dark channel is mended better by an offset, so a few levels are added to both sides. */
  const guint64 bias = 8;
  guint64 wanted[3] = { 1, 1, 1 }, found[3] = { 1, 1, 1 };
  WgFloats gain = { 1, 1, 1, 1 };

  for (gsize at = 0, count = wg_image_count_texels (original); at < count; at++)
    for (int i = 0; i < 3 && wg_is_visible (reduced->colours[at] & original->colours[at]); i++)
      {
        wanted[i] += wg_channel (original->colours[at], i) + bias;
        found[i] += wg_channel (reduced->colours[at], i) + bias;
      }
  for (int i = 0; i < 3; i++)
    gain[i] = CLAMP ((float) wanted[i] / (float) found[i], 0.5F, 2);
  return gain;
}

void
wg_repair_colour (WgImage *picture, const WgImage *original)
{
  g_return_if_fail (picture != NULL && original != NULL);

  g_autoptr (WgImage) reduced = wg_resample (picture, original->width, original->height);
  const int width = MAX (1, original->width / CELL_SIDE),
            height = MAX (1, original->height / CELL_SIDE);
  g_autofree WgFloats *cells = g_new0 (WgFloats, (gsize) width * height);
  WgFloats gain = measure_gain (reduced, original);

  /* The fourth channel counts the texels, so that it can weigh the cells along a mask's edge. */
  for (gsize y = 0, at = 0; y < (gsize) original->height; y++)
    for (gsize x = 0; x < (gsize) original->width; x++, at++)
      if (wg_is_visible (reduced->colours[at] & original->colours[at]))
        {
          WgFloats lack = wg_floats_from_colour (original->colours[at]) -
                          gain * wg_floats_from_colour (reduced->colours[at]);

          lack[3] = 1;
          cells[y * height / original->height * width + x * width / original->width] += lack;
        }

  /* Wrapping round keeps the correction from making a seam. */
  g_autoptr (WgEnlarger) enlarger =
      wg_enlarger_new (cells, width, height, picture->width, picture->height,
                       WG_ENLARGE_B_SPLINE | WG_ENLARGE_WRAP_X | WG_ENLARGE_WRAP_Y);
  for (int y = 0; y < picture->height; y++)
    {
      const WgFloats *lacks = wg_enlarger_get_row (enlarger, y);
      WgColour *row = picture->colours + (gsize) y * picture->width;

      for (int x = 0; x < picture->width; x++)
        {
          WgFloats lack = lacks[x] / (lacks[x][3] + 0.01F);

          lack[3] = 0;
          row[x] = wg_floats_to_colour (gain * wg_floats_from_colour (row[x]) + lack);
        }
    }
}
