/* Each picture format, on files that are built here. */
#include "image/wg-picture-file.h"
#include "support/test-cli.h"
#include "support/test-pictures.h"

/* Takes ownership of `bytes`. */
static WgTexture *
open_picture (const char *name, GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  WgTexture *texture = wg_picture_file_open (test_take (name, bytes), NULL, NULL, &error);

  g_assert_no_error (error);
  return texture;
}

static WgImage *
load (const WgTexture *texture, int mip)
{
  g_autoptr (GError) error = NULL;
  WgImage *image = wg_texture_load_image (texture, mip, NULL, &error);

  g_assert_no_error (error);
  return image;
}

static void
check_same (const WgTexture *texture, WgImage *expected)
{
  g_autoptr (WgImage) image = load (texture, 0);
  g_autofree char *got = test_hash_image (image), *wanted = test_hash_image (expected);

  g_assert_cmpint (image->width, ==, expected->width);
  g_assert_cmpint (image->indices != NULL, ==, expected->indices != NULL);
  g_assert_cmpstr (got, ==, wanted);
}

/* It has runs that cross the ends of rows, and an odd width. */
static WgImage *
make_streaks (gboolean is_indexed)
{
  g_autoptr (WgImage) image = test_pattern (15, 16);

  memset (image->indices + 10, 0xC5, 80);
  return is_indexed ? g_steal_pointer (&image) : wg_image_to_rgba (image);
}

static WgColour
export_first_texel (const char *line)
{
  WgColour colour;

  memcpy (&colour, g_bytes_get_data (test_expect (0, test_run_line (NULL, line))->out, NULL),
          sizeof colour);
  return colour;
}

static void
test_tga (void)
{
  for (int kind = 0; kind < 32; kind++)
    {
      WgTgaFlags flags = kind / 2;
      g_autoptr (WgImage) image = make_streaks (kind % 2);

      if ((flags & WG_TGA_ALPHA) && image->colours != NULL)
        image->colours[3] = WG_RGBA (1, 2, 3, 4);

      g_autoptr (WgTexture) texture = open_picture ("a.TGA", wg_tga_build (image, flags));
      check_same (texture, image);
    }
}

static void
test_tga_texel_bytes (void)
{
  g_autoptr (WgImage) image = make_streaks (FALSE);
  g_autoptr (WgTexture) texture = open_picture ("a.tga", wg_tga_build (image, 0));
  WgLocation bytes = wg_texture_locate_texel (texture, 0, 2, 15);
  int mip, x, y;

  g_assert_cmpuint (bytes.offset, ==, 18 + 2 * 3);
  g_assert_true (wg_texture_find_texel (texture, &bytes, &mip, &x, &y));
  g_assert_true (x == 2 && y == 15);
}

static void
test_pcx (void)
{
  for (int is_indexed = FALSE; is_indexed <= TRUE; is_indexed++)
    {
      g_autoptr (WgImage) image = make_streaks (is_indexed);
      g_autoptr (WgTexture) texture = open_picture ("a.pcx", wg_pcx_build (image));

      check_same (texture, image);
    }
}

static void
test_jpeg (void)
{
  g_autoptr (WgTexture) texture = open_picture ("a.jpg", test_build_jpeg (64, 24));
  g_autoptr (WgImage) image = load (texture, 0);

  g_assert_true (image->width == 64 && image->height == 24);
  g_assert_cmpfloat_with_epsilon (WG_RED (wg_image_get_colour (image, 4, 20)), 0xF0, 4);
  g_assert_cmpfloat_with_epsilon (WG_BLUE (wg_image_get_colour (image, 60, 2)), 0xE0, 4);
  test_assert_contains (test_expect (0, test_run ("show", test_path ("a.jpg")))->text, "SOF0");
}

static void
test_vtf_formats (void)
{
  static const struct
  {
    int format;
    guint size;
    guint8 bytes[16];
    WgColour colour;
  } cases[] = {
    { 0, 4, { 1, 2, 3, 4 }, WG_RGBA (1, 2, 3, 4) },
    { 1, 4, { 1, 2, 3, 4 }, WG_RGBA (4, 3, 2, 1) },
    { 2, 3, { 1, 2, 3 }, WG_RGB (1, 2, 3) },
    { 3, 3, { 1, 2, 3 }, WG_RGB (3, 2, 1) },
    { 4, 2, { 0x1F, 0x04 }, WG_RGB (255, 130, 0) },
    { 5, 1, { 9 }, WG_RGB (9, 9, 9) },
    { 6, 2, { 9, 7 }, WG_RGBA (9, 9, 9, 7) },
    { 8, 1, { 9 }, WG_RGBA (0, 0, 0, 9) },
    { 9, 3, { 0, 0, 255 }, 0 },
    { 9, 3, { 255, 0, 0 }, WG_RGB (255, 0, 0) },
    { 10, 3, { 255, 0, 0 }, 0 },
    { 11, 4, { 1, 2, 3, 4 }, WG_RGBA (4, 1, 2, 3) },
    { 12, 4, { 1, 2, 3, 4 }, WG_RGBA (3, 2, 1, 4) },
    { 13, 8, { 0x00, 0xF8 }, WG_RGB (255, 0, 0) },
    { 14, 16, { 0x03, [8] = 0x1F }, WG_RGBA (0, 0, 255, 0x33) },
    { 15, 16, { 77, [8] = 0x1F }, WG_RGBA (0, 0, 255, 77) },
    { 16, 4, { 1, 2, 3, 4 }, WG_RGB (3, 2, 1) },
    { 17, 2, { 0x1F, 0x04 }, WG_RGB (0, 130, 255) },
    { 18, 2, { 0x00, 0x7C }, WG_RGB (255, 0, 0) },
    { 19, 2, { 0x21, 0x43 }, WG_RGBA (0x33, 0x22, 0x11, 0x44) },
    { 20, 8, { [4] = 3 }, 0 },
    { 21, 2, { 0x00, 0x7C }, WG_RGBA (255, 0, 0, 0) },
    { 22, 2, { 1, 2 }, WG_RGB (1, 2, 0) },
    { 23, 4, { 1, 2, 3, 4 }, WG_RGBA (1, 2, 3, 4) },
    { 24, 8, { 0x00, 0x3C, [7] = 0x3C }, WG_RGB (255, 0, 0) },
    { 25, 8, { 0, 1, 0, 2, 0, 3, 0, 4 }, WG_RGBA (1, 2, 3, 4) },
    { 26, 4, { 1, 2, 3, 4 }, WG_RGBA (1, 2, 3, 4) },
    { 27, 4, { 0, 0, 0x80, 0x3F }, WG_RGB (255, 255, 255) },
    { 28, 12, { [6] = 0x80, 0x3F }, WG_RGB (0, 255, 0) },
    { 29, 16, { [10] = 0x80, 0x3F }, WG_RGBA (0, 0, 255, 0) },
    { 34, 16, { 7, [8] = 9 }, WG_RGB (7, 9, 0) },
    { 35, 8, { 7 }, WG_RGB (7, 0, 0) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) texel = g_bytes_new_static (cases[i].bytes, cases[i].size);
      g_autoptr (WgTexture) texture = open_picture (
          "a.vtf", wg_vtf_build (&(WgVtfPlan){ i % 7, cases[i].format, 1, 1 }, texel));
      g_autoptr (WgImage) image = load (texture, 0);

      g_test_message ("Format %d", cases[i].format);
      g_assert_cmphex (wg_image_get_colour (image, 0, 0), ==, cases[i].colour);
    }
}

static void
test_vtf_images (void)
{
  test_take ("cube.vtf", test_build_vtf ((WgVtfPlan){ 5, 0, 8, 4, 3, 2, 6 }));
  test_take ("old.vtf", test_build_vtf ((WgVtfPlan){ 1, 0, 4, 4, 2, 1, 7 }));
  test_take ("volume.vtf", test_build_vtf ((WgVtfPlan){ 2, 0, 4, 4, 3, .n_slices = 4 }));

  g_assert_cmphex (export_first_texel ("export @cube.vtf --as rgba -o -"), ==, WG_RGB (0, 0, 0));
  g_assert_cmphex (export_first_texel ("export @cube.vtf frame1.face4 --mip 2 --as rgba -o -"), ==,
                   WG_RGBA (1, 4, 0, 253));
  g_assert_cmphex (export_first_texel ("export @old.vtf face6 --as rgba -o -"), ==,
                   WG_RGB (0, 6, 0));
  g_assert_cmphex (export_first_texel ("export @volume.vtf slice3 --mip 1 --as rgba -o -"), ==,
                   WG_RGBA (0, 0, 1, 254));

  g_autofree char *folder = g_strconcat (test_path ("all"), "/", NULL);
  test_expect (0, test_run ("export", test_path ("cube.vtf"), "-o", folder));
  g_autoptr (WgImage) face = test_load_png (test_path ("all/cube/Frame 1, Face -Y.png"));
  g_assert_cmphex (wg_image_get_colour (face, 7, 3), ==, WG_RGB (1, 3, 0));
}

static void
test_wads (void)
{
  g_autoptr (WgImage) pattern = test_pattern (16, 16);
  const char *wad = test_take (
      "a.wad",
      wg_wad_build (3, TEST_FILES ({ "WALL", test_keep (test_build_miptex ("wall", TRUE)), 0x43 },
                                   { "{net", test_keep (test_build_miptex ("net", TRUE)), 0x43 })));

  for (int is_masked = FALSE; is_masked <= TRUE; is_masked++)
    {
      g_autofree char *path = g_build_filename (wad, is_masked ? "{net" : "WALL", NULL);
      g_autoptr (WgTexture) texture = wg_picture_file_open (path, NULL, NULL, NULL);

      check_same (texture, pattern);
      g_assert_cmpint (texture->n_mips, ==, 4);
      g_assert_cmpint (texture->masked, ==, is_masked);
    }

  /* What is extracted has no extension, and still opens. */
  test_expect (0, test_run_line (NULL, "export @a.wad/wall --as raw -o @wall"));
  g_assert_cmphex (export_first_texel ("export @wall --as rgba -o -"), ==, test_pattern_colour (0));
}

static void
write_one_of_each (void)
{
  g_autoptr (WgImage) image = make_streaks (TRUE);

  test_take ("all/a.wal", test_build_wal ());
  test_take ("all/a.mip", test_build_miptex ("a", TRUE));
  test_take ("all/a.pcx", wg_pcx_build (image));
  test_take ("all/a.tga", wg_tga_build (image, WG_TGA_RUNS));
  test_take ("all/a.lmp", wg_lmp_picture_build (image));
  test_take ("all/a.jpg", test_build_jpeg (16, 16));
  test_take ("all/a.vtf", test_build_vtf ((WgVtfPlan){ 4, 0, 16, 16, 5 }));
  test_take ("all/palette.lmp", wg_lmp_palette_build (image));
  test_take ("all/colormap.pcx", wg_pcx_build (image));
}

static const char *const extensions[] = { "wal", "mip", "pcx", "tga", "lmp", "jpg", "vtf" };
#define N_INDEXED 5

static void
test_views (void)
{
  static const char *const views[] = { "texture", "mips", "palette" };

  write_one_of_each ();
  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *path = g_strconcat (test_path ("all/a."), extensions[i], NULL);

      for (gsize view = 0; view < G_N_ELEMENTS (views) - (i >= N_INDEXED); view++)
        test_expect (0, test_run ("render", path, "--view", views[view], "--size", "64x64", "-o",
                                  test_path ("view.png")));

      /* Whatever else is found, it is the same picture as its own PNG. */
      test_expect (0, test_run ("export", path, "-o", test_path ("same.png")));
      g_assert_true (json_object_get_null_member (
          test_run ("compare", path, test_path ("same.png"), "--json")->json, "psnr"));
    }

  /* Pictures of one name in several formats each get a file. */
  const TestRun *run = test_expect (0, test_run_line (NULL, "export @all -o @out --json"));
  g_assert_cmpint (json_object_get_int_member (run->json, "written"), ==, 8);
}

static void
test_cut_short (void)
{
  write_one_of_each ();
  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *whole = g_strconcat (test_path ("all/a."), extensions[i], NULL),
                      *name = g_strconcat ("all/cut.", extensions[i], NULL);
      g_autoptr (GBytes) bytes = test_read (whole);
      const char *path = test_take (name, g_bytes_new_from_bytes (bytes, 0, 200));

      test_assert_contains (
          test_expect (2, test_run ("export", path, "-o", test_path ("cut.png")))->err, "cut.");
      g_assert_false (g_file_test (test_path ("cut.png"), G_FILE_TEST_EXISTS));
    }
}

/* A small file that claims to be huge is refused before any memory is set aside for it. */
static void
test_false_sizes (void)
{
  g_autoptr (WgImage) image = make_streaks (FALSE);
  g_autoptr (GBytes) tga = wg_tga_build (image, WG_TGA_RUNS), wide = test_patch (tga, 13, 0x1F);
  TestConfines confines = { .memory = (guint64) 1 << 30, .cpu_seconds = 5 };

  test_take ("a.tga", test_patch (wide, 15, 0x1F));
  test_take ("a.vtf", wg_vtf_build (&(WgVtfPlan){ 2, 0, 4, 4, 1, 60000 }, tga));
  test_assert_contains (test_expect (2, test_run_line (&confines, "export @a.tga -o @a.png"))->err,
                        "cannot hold");
  test_assert_contains (test_expect (2, test_run_line (&confines, "export @a.vtf -o @a.png"))->err,
                        "limit of 4096");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/picture-files/tga", test_tga);
  g_test_add_func ("/picture-files/tga-texel-bytes", test_tga_texel_bytes);
  g_test_add_func ("/picture-files/pcx", test_pcx);
  g_test_add_func ("/picture-files/jpeg", test_jpeg);
  g_test_add_func ("/picture-files/vtf-formats", test_vtf_formats);
  g_test_add_func ("/picture-files/vtf-images", test_vtf_images);
  g_test_add_func ("/picture-files/wads", test_wads);
  g_test_add_func ("/picture-files/views", test_views);
  g_test_add_func ("/picture-files/cut-short", test_cut_short);
  g_test_add_func ("/picture-files/false-sizes", test_false_sizes);
  return g_test_run ();
}
