/* Fonts, and text that is set in them, on packages that the test builds. */
#include "sample/wg-dds-builder.h"
#include "support/test-cli.h"
#include "support/test-objects.h"

/* Where the text starts. */
#define MARGIN 14

static WgImage *
render (const char *file, const char *text)
{
  test_expect (0, test_run ("render", file, "Tiny", "--text", text, "--backend", "cpu", "--size",
                            "200x200", "-o", test_path ("a.png")));
  return test_load_png (test_path ("a.png"));
}

/* A rectangle of the page stands `x` texels into the text. */
static void
assert_glyph (const WgImage *image, int x, int page_x, int page_y, int width, int height)
{
  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++)
      g_assert_cmphex (wg_image_get_colour (image, MARGIN + x + column, MARGIN + row), ==,
                       test_pattern_colour (page_x + column + 16 * (page_y + row)));
}

static void
test_text_is_set (gconstpointer version)
{
  const char *file = test_take ("Fonts.utx", test_build_font (GPOINTER_TO_UINT (version)));
  g_autoptr (WgImage) image = render (file, "Ab?AЯ");

  /* A small letter falls back to its capital, and anything else to the space. */
  assert_glyph (image, 0, 2, 1, 3, 4);
  assert_glyph (image, 3, 8, 8, 5, 6);
  assert_glyph (image, 9, 2, 1, 3, 4);
  g_assert_cmphex (wg_image_get_colour (image, MARGIN + 8, MARGIN), ==,
                   wg_image_get_colour (image, 0, 0));
  if (GPOINTER_TO_UINT (version) >= 69)
    assert_glyph (image, 12, 12, 12, 4, 4);
  g_assert_null (
      strstr (test_expect (0, test_run ("show", file, "Tiny", "--json"))->text, "\"state\" :"));
}

static void
test_replaced_page_keeps_its_size (void)
{
  const char *file = test_take ("Game/Textures/Fonts.utx", test_build_font (69));
  g_autoptr (WgImage) red = wg_image_new_rgba (64, 64);

  for (gsize i = 0; i < wg_image_count_texels (red); i++)
    red->colours[i] = WG_RGB (255, 0, 0);
  test_take ("Game/Textures/Fonts/Tiny/Page1.dds", wg_dds_build (red, WG_CODEC_BC1, 1, NULL));

  g_autoptr (WgImage) image = render (file, "A");
  for (int y = -1; y <= 4; y++)
    for (int x = -1; x <= 3; x++)
      g_assert_cmpint (wg_image_get_colour (image, MARGIN + x, MARGIN + y) == red->colours[0], ==,
                       x >= 0 && x < 3 && y >= 0 && y < 4);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/fonts/text-is-set/61", GUINT_TO_POINTER (61), test_text_is_set);
  g_test_add_data_func ("/fonts/text-is-set/68", GUINT_TO_POINTER (68), test_text_is_set);
  g_test_add_data_func ("/fonts/text-is-set/69", GUINT_TO_POINTER (69), test_text_is_set);
  g_test_add_func ("/fonts/replaced-page-keeps-its-size", test_replaced_page_keeps_its_size);
  return g_test_run ();
}
