/* Mips that keep a mask's coverage, and the difference of colours. */
#include "image/wg-colour-difference.h"
#include "image/wg-mipmaps.h"
#include "support/test-support.h"

static double
measure_coverage (const WgImage *image)
{
  double visible = 0;

  for (gsize i = 0; i < wg_image_count_texels (image); i++)
    visible += WG_ALPHA (image->colours[i]) >= 128;
  return visible / (double) wg_image_count_texels (image);
}

static void
test_coverage (void)
{
  g_autoptr (WgImage) leaves = wg_image_new_rgba (256, 256);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < wg_image_count_texels (leaves); i++)
    leaves->colours[i] = WG_RGBA (40, 120, 30, g_rand_int_range (random, 0, 4) == 0 ? 255 : 0);

  g_autoptr (GPtrArray) kept = wg_mipmaps_generate (leaves, TRUE),
                        plain = wg_mipmaps_generate (leaves, FALSE);
  g_assert_cmpuint (kept->len, ==, 9);
  g_assert_cmpfloat (measure_coverage (plain->pdata[3]), <, 0.01);
  for (guint i = 1; i <= 4; i++)
    g_assert_cmpfloat_with_epsilon (measure_coverage (kept->pdata[i]), 0.25, 0.04);
}

/* The pairs are from Sharma, Wu and Dalal's test data for CIEDE2000. */
static void
test_colour_difference (void)
{
  static const double pairs[][7] = {
    { 50, 2.6772, -79.7751, 50, 0, -82.7485, 2.0425 },
    { 50, -1.3802, -84.2814, 50, 0, -82.7485, 1 },
    { 50, 2.5, 0, 73, 25, -18, 27.1492 },
    { 50, 2.5, 0, 61, -5, 29, 22.8977 },
    { 50, 2.5, 0, 56, -27, -3, 31.903 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_assert_cmpfloat_with_epsilon (wg_colour_difference_lab (pairs[i], pairs[i] + 3), pairs[i][6],
                                    0.0001);
  g_assert_cmpfloat_with_epsilon (
      wg_colour_difference ((double[3]){ 0 }, (double[]){ 255, 255, 255 }), 100, 0.01);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/filters/coverage", test_coverage);
  g_test_add_func ("/filters/colour-difference", test_colour_difference);
  return g_test_run ();
}
