#include "image/wg-metrics.h"

#include "image/wg-resample.h"

#include <glib/gi18n.h>
#include <math.h>

#define STEP 4

/* What SSIM needs of some texels: the sums of a, of b, of a² + b², and of ab. */
enum
{
  SUM_A,
  SUM_B,
  SQUARES,
  PRODUCTS,
  N_SUMS
};

const char *
wg_metrics_describe (void)
{
  return _ ("PSNR and SSIM are taken at the original’s size, to which the other picture is brought "
            "by a box filter. Colour under a mask does not count.");
}

char *
wg_metrics_format_psnr (const WgMetrics *metrics)
{
  g_return_val_if_fail (metrics != NULL, NULL);

  return isfinite (metrics->psnr) ? g_strdup_printf (_ ("PSNR %.1f dB"), metrics->psnr)
                                  : g_strdup (_ ("Identical"));
}

void
wg_metrics_write_json (const WgMetrics *metrics, JsonBuilder *builder)
{
  if (metrics != NULL && isfinite (metrics->psnr))
    wg_json_add_real (builder, "psnr", metrics->psnr);
  else
    wg_json_add_null (builder, "psnr");
  if (metrics != NULL)
    wg_json_add_real (builder, "ssim", metrics->ssim);
  else
    wg_json_add_null (builder, "ssim");
}

WG_VECTORISED static void
multiply (WgColour *restrict out, const WgColour *restrict in, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      guint alpha = WG_ALPHA (in[i]), scale = alpha + (alpha >> 7);

      out[i] = ((in[i] & 0xFF00FF) * scale >> 8 & 0xFF00FF) |
               ((in[i] & 0xFF00) * scale >> 8 & 0xFF00) | alpha << 24;
    }
}

WgImage *
wg_premultiply (WgImage *image)
{
  if (!wg_has_transparency (image))
    return wg_image_ref (image);

  WgImage *result = wg_image_new_rgba (image->width, image->height);
  multiply (result->colours, image->colours, wg_image_count_texels (image));
  return result;
}

/* `size` is at most half a row, so that the sum fits. */
WG_VECTORISED static guint32
add_squared_errors (const guint8 *a, const guint8 *b, gsize size)
{
  guint32 sum = 0;

  for (gsize i = 0; i < size; i++)
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

static double
measure_psnr (const WgImage *a, const WgImage *b, int n_channels)
{
  gsize half_row = a->width * sizeof (WgColour) / 2;
  guint64 sum = 0;

  for (gsize at = 0; at < wg_image_count_bytes (a); at += half_row)
    sum += add_squared_errors ((const guint8 *) a->colours + at, (const guint8 *) b->colours + at,
                               half_row);
  return sum == 0 ? INFINITY
                  : 10 * log10 (255.0 * 255 * n_channels * wg_image_count_texels (a) / sum);
}

/* (77 red + 150 green + 29 blue) / 256, rounded. One product serves for red and blue. */
static inline int
luma (WgColour colour)
{
  return ((colour & 0xFF00FF) * (77 << 16 | 29) + (colour & 0xFF00) * (150 << 8) + (128 << 16)) >>
         24;
}

static inline void
add_texel (int sums[N_SUMS], WgColour a, WgColour b)
{
  int first = luma (a), second = luma (b);

  sums[SUM_A] += first;
  sums[SUM_B] += second;
  sums[SQUARES] += first * first + second * second;
  sums[PRODUCTS] += first * second;
}

/* Sums STEP rows by column, and then by block. `blocks` has a row for each kind of sum. */
WG_VECTORISED static void
sum_blocks (int *restrict blocks,
            gsize width,
            const WgColour *restrict a,
            const WgColour *restrict b)
{
  enum
  {
    STRETCH = 64
  };
  const gsize across = width / STEP;
  int columns[N_SUMS][STRETCH * STEP] = { 0 };

  for (gsize left = 0; left < across; left += STRETCH)
    {
      gsize count = MIN (STRETCH, across - left);

      for (gsize x = 0; x < count * STEP; x++)
        {
          int sums[N_SUMS] = { 0 };

#pragma GCC unroll 4
          for (gsize y = 0; y < STEP; y++)
            add_texel (sums, a[y * width + left * STEP + x], b[y * width + left * STEP + x]);
#pragma GCC unroll 4
          for (gsize sum = 0; sum < N_SUMS; sum++)
            columns[sum][x] = sums[sum];
        }
      for (gsize sum = 0; sum < N_SUMS; sum++)
        for (gsize x = 0; x < count; x++)
          {
            const int *four = &columns[sum][STEP * x];

            blocks[sum * across + left + x] = four[0] + four[1] + four[2] + four[3];
          }
    }
}

static inline double
score_window (const double sums[N_SUMS], double count)
{
  double c1 = 0.01 * 255 * 0.01 * 255 * count * count, c2 = 9 * c1;
  double product = sums[SUM_A] * sums[SUM_B],
         squares = sums[SUM_A] * sums[SUM_A] + sums[SUM_B] * sums[SUM_B];

  return (2 * product + c1) * (2 * (count * sums[PRODUCTS] - product) + c2) /
         ((squares + c1) * (count * sums[SQUARES] - squares + c2));
}

/* A picture too small for one window is taken as one. */
static double
measure_small_ssim (const WgImage *a, const WgImage *b)
{
  double total[N_SUMS] = { 0 };

  for (gsize i = 0; i < wg_image_count_texels (a); i++)
    {
      int sums[N_SUMS] = { 0 };

      add_texel (sums, a->colours[i], b->colours[i]);
      for (int sum = 0; sum < N_SUMS; sum++)
        total[sum] += sums[sum];
    }
  return score_window (total, wg_image_count_texels (a));
}

WG_VECTORISED static double
add_scores (double total, const int *restrict upper, const int *restrict lower, gsize across)
{
  for (gsize x = 0; x < across - 1; x++)
    {
      double sums[N_SUMS];

#pragma GCC unroll 4
      for (gsize sum = 0; sum < N_SUMS; sum++)
        sums[sum] = upper[sum * across + x] + upper[sum * across + x + 1] +
                    lower[sum * across + x] + lower[sum * across + x + 1];
      total += score_window (sums, 4 * STEP * STEP);
    }
  return total;
}

/* A window is four blocks of 4 × 4, so each block is summed once for the windows that share it. */
static double
measure_ssim (const WgImage *a, const WgImage *b)
{
  gsize width = a->width, across = width / STEP, down = a->height / STEP;

  if (across < 2 || down < 2)
    return measure_small_ssim (a, b);

  g_autofree int *blocks = g_new0 (int, across *N_SUMS * 2);
  double total = 0;
  for (gsize row = 0; row < down; row++)
    {
      int *now = blocks + row % 2 * across * N_SUMS,
          *before = blocks + (row + 1) % 2 * across * N_SUMS;

      sum_blocks (now, width, a->colours + row * STEP * width, b->colours + row * STEP * width);
      if (row > 0)
        total = add_scores (total, before, now, across);
    }
  return total / ((across - 1) * (down - 1));
}

WgMetrics
wg_metrics_measure (WgImage *a, WgImage *b, gboolean has_transparency)
{
  g_autoptr (WgImage) first = has_transparency ? wg_premultiply (a) : wg_image_ref (a);
  g_autoptr (WgImage) second = has_transparency ? wg_premultiply (b) : wg_image_ref (b);

  return (WgMetrics){ measure_psnr (first, second, has_transparency ? 4 : 3),
                      measure_ssim (first, second) };
}
