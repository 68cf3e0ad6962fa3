#include "image/wg-mipmaps.h"

#include "image/wg-resample.h"

static void
count_alphas (const WgImage *image, gsize counts[256])
{
  gsize n_texels = wg_image_count_texels (image);

  memset (counts, 0, 256 * sizeof *counts);
  for (gsize i = 0; i < n_texels; i++)
    counts[WG_ALPHA (image->colours[i])]++;
}

/* Returns the share of texels that show, or -1 for a picture that is opaque or meant for blending.
 */
static double
measure_coverage (const WgImage *image)
{
  gsize counts[256], n_visible = 0, n_soft = 0, n_texels = wg_image_count_texels (image);

  if (!wg_has_transparency (image))
    return -1;
  count_alphas (image, counts);
  for (int alpha = 0; alpha < 256; alpha++)
    {
      n_visible += alpha >= 128 ? counts[alpha] : 0;
      n_soft += alpha >= 32 && alpha < 224 ? counts[alpha] : 0;
    }
  return 2 * n_soft <= n_texels ? (double) n_visible / (double) n_texels : -1;
}

/* Returns a copy whose alpha is stretched about the threshold that shows `coverage` of it. */
static WgImage *
restore_coverage (const WgImage *image, double coverage)
{
  gsize counts[256], n_texels = wg_image_count_texels (image);
  gsize wanted = (gsize) (coverage * (double) n_texels + 0.5);
  WgImage *result = wg_image_new_rgba (image->width, image->height);
  int threshold = 255;

  count_alphas (image, counts);
  for (; threshold > 0 && counts[threshold] < wanted; threshold--)
    wanted -= counts[threshold];

  /* A regular pattern has many texels of one alpha, so only some of those on the threshold show. */
  for (gsize i = 0, carry = counts[threshold] / 2; i < n_texels; i++)
    {
      int alpha = WG_ALPHA (image->colours[i]);
      gboolean shows = alpha > threshold;

      if (alpha == threshold && (carry += wanted) >= counts[threshold])
        {
          carry -= counts[threshold];
          shows = TRUE;
        }
      if (alpha > 0 && alpha < 255)
        alpha =
            shows ? 128 + 127 * (alpha - threshold) / (255 - threshold) : 127 * alpha / threshold;
      result->colours[i] = (image->colours[i] & ~WG_OPAQUE) | WG_RGBA (0, 0, 0, alpha);
    }
  return result;
}

GPtrArray *
wg_mipmaps_generate (WgImage *image, gboolean keep_coverage)
{
  g_return_val_if_fail (image != NULL && image->colours != NULL, NULL);

  GPtrArray *levels = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_image_unref);
  g_autoptr (WgImage) plain = wg_image_ref (image);
  double coverage = keep_coverage ? measure_coverage (image) : -1;

  g_ptr_array_add (levels, wg_image_ref (image));
  while (plain->width > 1 || plain->height > 1)
    {
      g_autoptr (WgImage) larger = plain;

      plain = wg_resample (larger, MAX (1, larger->width / 2), MAX (1, larger->height / 2));
      g_ptr_array_add (levels,
                       coverage >= 0 ? restore_coverage (plain, coverage) : wg_image_ref (plain));
    }
  return levels;
}
