#include "analysis/wg-metrics.h"

#include "analysis/wg-resample.h"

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

/* SIZE is at most half a row, so that the sum fits. */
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

static inline int
luma (WgColour colour)
{
  return (77 * WG_RED (colour) + 150 * WG_GREEN (colour) + 29 * WG_BLUE (colour) + 128) >> 8;
}

WG_VECTORISED static void
add_row (int *restrict sums, gsize width, const WgColour *restrict a, const WgColour *restrict b)
{
  for (gsize x = 0; x < width; x++)
    {
      int first = luma (a[x]), second = luma (b[x]);

      sums[SUM_A * width + x] += first;
      sums[SUM_B * width + x] += second;
      sums[SQUARES * width + x] += first * first + second * second;
      sums[PRODUCTS * width + x] += first * second;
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

      add_row (sums, 1, &a->colours[i], &b->colours[i]);
      for (int sum = 0; sum < N_SUMS; sum++)
        total[sum] += sums[sum];
    }
  return score_window (total, wg_image_count_texels (a));
}

/* A window is four blocks of 4 × 4, so each block is summed once for the windows that share it. */
static double
measure_ssim (const WgImage *a, const WgImage *b)
{
  gsize width = a->width, across = width / STEP, down = a->height / STEP;

  if (across < 2 || down < 2)
    return measure_small_ssim (a, b);

  g_autofree int *columns = g_new (int, N_SUMS *width), *blocks = g_new0 (int, across *N_SUMS * 2);
  double total = 0;
  for (gsize row = 0; row < down; row++)
    {
      int *now = blocks + row % 2 * across * N_SUMS,
          *before = blocks + (row + 1) % 2 * across * N_SUMS;

      memset (columns, 0, N_SUMS * width * sizeof *columns);
      for (gsize y = row * STEP; y < (row + 1) * STEP; y++)
        add_row (columns, width, a->colours + y * width, b->colours + y * width);
      for (gsize sum = 0; sum < N_SUMS; sum++)
        for (gsize x = 0; x < across; x++)
          {
            const int *four = columns + sum * width + x * STEP;

            now[x * N_SUMS + sum] = four[0] + four[1] + four[2] + four[3];
          }
      for (gsize at = 0; row > 0 && at < (across - 1) * N_SUMS; at += N_SUMS)
        {
          double sums[N_SUMS];

          for (gsize sum = 0; sum < N_SUMS; sum++)
            sums[sum] = now[at + sum] + now[at + N_SUMS + sum] + before[at + sum] +
                        before[at + N_SUMS + sum];
          total += score_window (sums, 4 * STEP * STEP);
        }
    }
  return total / ((across - 1) * (down - 1));
}

WgMetrics
wg_metrics_measure (WgImage *a, WgImage *b)
{
  g_autoptr (WgImage) first = wg_premultiply (a), second = wg_premultiply (b);

  return (WgMetrics){ measure_psnr (first, second, first != a || second != b ? 4 : 3),
                      measure_ssim (first, second) };
}
