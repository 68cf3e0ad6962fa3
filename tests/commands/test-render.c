#include "support/test-cli.h"
#include "support/test-files.h"

static const char *const gpu_test[] = { "gputest", "--json", NULL };

static void
test_back_ends_agree (gconstpointer environment)
{
  JsonObject *json = test_expect (0, test_run_with (environment, gpu_test))->json;
  JsonArray *cases = json_object_get_array_member (json, "cases");

  test_assert_contains (json_object_get_string_member (json, "renderer"),
                        ((const char *const *) environment)[3]);
  g_assert_cmpuint (json_array_get_length (cases), >=, 30);
  for (guint i = 0; i < json_array_get_length (cases); i++)
    {
      JsonObject *one = json_array_get_object_element (cases, i);
      gboolean is_world = g_regex_match_simple ("^(level|mesh) ",
                                                json_object_get_string_member (one, "name"), 0, 0);

      g_assert_cmpint (json_object_get_int_member (one, "differing"), <=,
                       is_world ? json_object_get_int_member (one, "pixels") / 50 : 0);
    }
}

static void
test_changed_shader_is_noticed (void)
{
  g_autoptr (GBytes) shader =
      test_read (g_test_get_filename (G_TEST_DIST, "resources", "shaders", "blend.glsl", NULL));
  g_autoptr (GString) text = g_string_new (g_bytes_get_data (shader, NULL));
  g_autofree char *overlay =
      g_strconcat ("/io/github/waterglass/Waterglass/shaders=", test_path ("shaders"), NULL);

  g_assert_cmpuint (g_string_replace (text, "0x00800080U", "0U", 1), ==, 1);
  test_write_text ("shaders/blend.glsl", text->str);

  /* And one step of 4,096 in the rounding of a scene's filter. */
  g_autoptr (GBytes) facets = test_read (
      g_test_get_filename (G_TEST_DIST, "resources", "shaders", "facet-pixel.glsl", NULL));
  g_string_assign (text, g_bytes_get_data (facets, NULL));
  g_assert_cmpuint (g_string_replace (text, "(sum + (1U", "(sum + 1U + (1U", 1), ==, 1);
  test_write_text ("shaders/facet-pixel.glsl", text->str);
  JsonObject *json =
      test_expect (1, test_run_with ((const char *const[]){ "G_RESOURCE_OVERLAYS", overlay, NULL },
                                     gpu_test))
          ->json;
  g_assert_cmpint (json_object_get_int_member (
                       test_json_find (json, "cases", "name", "texture P8 smooth"), "differing"),
                   >, 0);
  g_assert_cmpint (json_object_get_int_member (
                       test_json_find (json, "cases", "name", "cube bilinear"), "differing"),
                   >, 0);
  g_assert_cmpint (json_object_get_int_member (
                       test_json_find (json, "cases", "name", "cube nearest"), "differing"),
                   ==, 0);
}

static void
test_without_gl (void)
{
  static const char *const none[] = { "WATERGLASS_GL", "none", NULL };
  const char *path = test_take ("Pack.utx", test_build_package (69));

  test_assert_contains (test_expect (2, test_run_with (none, gpu_test))->err, "OpenGL");
  test_expect (2, test_run_with (none, (const char *const[]){ "render", path, "Grate", "--backend",
                                                              "gl", "-o", "-", NULL }));
  g_assert_true (g_bytes_equal (
      test_expect (0, test_run_with (
                          none, (const char *const[]){ "render", path, "Grate", "-o", "-", NULL }))
          ->out,
      test_expect (0, test_run ("render", path, "Grate", "--backend", "gl", "-o", "-"))->out));
}

static void
test_pixels_are_the_texels (void)
{
  const char *path = test_take ("Pack.utx", test_build_package (69)), *out = test_path ("out.png");

  test_expect (0,
               test_run ("render", path, "Wall.Brick", "--size", "144x144", "--tile", "-o", out));
  g_autoptr (WgImage) image = test_load_png (out);
  for (int y = 0; y < 144; y++)
    for (int x = 0; x < 144; x++)
      g_assert_cmphex (wg_image_get_colour (image, x, y), ==,
                       test_pattern_colour (x / 3 % 16 + 16 * (y / 3 % 16)));

  /* A quarter of the way from index 0 to index 1, and three quarters down to index 16. */
  test_expect (0, test_run ("render", path, "Wall.Brick", "--size", "32x32", "--smooth",
                            "--channel", "index", "-o", out));
  g_autoptr (WgImage) smooth = test_load_png (out);
  g_assert_cmphex (wg_image_get_colour (smooth, 1, 2), ==, WG_RGB (12, 12, 12));
}

static void
test_one_sided_mesh_opens_in_sight (void)
{
  static const char *const sheets[] = { "1 2 3", "3 2 1", "1 3 4", "4 3 1", "1 4 2", "2 4 1" };
  const char *out = test_path ("out.png");

  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf %s\n", sheets[i]);
      int covered = 0;

      test_write_text ("sheet.obj", text);
      test_expect (0, test_run ("render", test_path ("sheet.obj"), "--size", "64x64", "--backend",
                                "cpu", "-o", out));
      g_autoptr (WgImage) image = test_load_png (out);
      for (int at = 0; at < 64 * 64; at++)
        covered +=
            wg_image_get_colour (image, at % 64, at / 64) != wg_image_get_colour (image, 0, 0);
      g_assert_cmpint (covered, >, 64);
    }
}

int
main (int argc, char **argv)
{
  static const char *const desktop[] = {
    "WATERGLASS_GL", "gl", "MESA_GL_VERSION_OVERRIDE", "3.3", "MESA_GLSL_VERSION_OVERRIDE",
    "330",           NULL
  };
  static const char *const embedded[] = { "WATERGLASS_GL", "gles", "MESA_GLES_VERSION_OVERRIDE",
                                          "3.0", NULL };

  test_init (&argc, &argv);
  g_test_add_data_func ("/render/back-ends-agree/gl-3.3", desktop, test_back_ends_agree);
  g_test_add_data_func ("/render/back-ends-agree/gles-3.0", embedded, test_back_ends_agree);
  g_test_add_func ("/render/changed-shader-is-noticed", test_changed_shader_is_noticed);
  g_test_add_func ("/render/without-gl", test_without_gl);
  g_test_add_func ("/render/pixels-are-the-texels", test_pixels_are_the_texels);
  g_test_add_func ("/render/one-sided-mesh-opens-in-sight", test_one_sided_mesh_opens_in_sight);
  return g_test_run ();
}
