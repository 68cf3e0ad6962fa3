/* Damaged and misnamed files: the fault is named with its byte, and the rest still works. */
#include "image/png/wg-png.h"
#include "support/test-cli.h"
#include "support/test-files.h"

#include <stdio.h>

/* The offset of a field of the sound package. CHILD may be NULL. */
static gint64
locate (const char *node, const char *field, const char *child)
{
  JsonObject *found = test_json_find (
      test_run ("show", test_take ("Sound.utx", test_build_package (69)), node, "--json")->json,
      "fields", "name", field);

  return json_object_get_int_member (
      child != NULL ? test_json_find (found, "children", "name", child) : found, "offset");
}

static const char *
spoil (gint64 offset, guint8 value)
{
  g_autoptr (GBytes) sound = test_build_package (69);

  return test_take ("Pack.utx", test_patch (sound, offset, value));
}

static void
assert_one_problem (const char *path, const char *node, gint64 offset, const char *message)
{
  JsonObject *json = test_expect (1, test_run ("check", path, "--json"))->json;
  JsonObject *problem = test_json_find (json, "problems", "node", node);

  g_assert_cmpuint (test_json_count (json, "problems"), ==, 1);
  g_assert_cmpint (json_object_get_int_member (problem, "offset"), ==, offset);
  test_assert_contains (json_object_get_string_member (problem, "message"), message);
}

static void
assert_others_export (const char *path)
{
  test_expect (1, test_run ("export", path, "-o", test_path ("out")));
  g_assert_true (g_file_test (test_path ("out/Pack/Grate.png"), G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (test_path ("out/Pack/Wall/Brick.png"), G_FILE_TEST_EXISTS));
}

static void
test_bad_property_name (void)
{
  gint64 offset = locate ("Wall.Brick", "VSize", NULL);
  const char *path = spoil (offset, 63);
  JsonObject *shown = test_expect (0, test_run ("show", path, "Wall.Brick", "--json"))->json;

  assert_one_problem (path, "Wall.Brick", offset, "Name 63");
  g_assert_nonnull (test_json_find (shown, "fields", "name", "USize"));
  g_assert_null (test_json_find (shown, "fields", "name", "UClamp"));
  assert_others_export (path);
}

static void
test_bad_export_name (void)
{
  gint64 offset = locate (":exports", "2", "Name");
  const char *path = spoil (offset, 63);

  assert_one_problem (path, "Wall.?", offset, "name 63");
  g_assert_true (json_object_has_member (
      test_json_find (test_run ("list", path, "--json")->json, "objects", "path", "Wall.?"),
      "error"));
  assert_others_export (path);
}

static void
test_wrong_lazy_end (void)
{
  gint64 offset = locate ("Wall.Brick", "Mips[1]", "LazyEnd");
  const char *path = spoil (offset + 2, 9);

  assert_one_problem (path, "Wall.Brick", offset, "lazy end");
  assert_others_export (path);
}

static void
test_wrong_mip_size (void)
{
  const char *path = spoil (locate ("Wall.Brick", "Mips[0]", "Width"), 15);

  assert_one_problem (path, "Wall.Brick", locate ("Wall.Brick", "Mips[0]", "Size"), "15 × 16");
  assert_others_export (path);
}

static void
test_short_palette (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (4, 1);
  int palette = wg_package_builder_add_palette (builder, "Short", image->palette, 3);

  wg_package_builder_begin_texture (
      builder, wg_package_builder_declare (builder, "Texture", "Greedy"), 4, 1, palette);
  wg_package_builder_end_texture (builder, image, FALSE, 1);
  test_assert_contains (
      test_expect (1,
                   test_run ("check", test_take ("Pack.utx", wg_package_builder_finish (builder))))
          ->text,
      "uses index 3, but the palette has only 3");
}

static void
test_absences_are_warnings (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (4, 4);
  const char *borrower = test_take ("Game/Borrower.utx", test_build_borrower ("Gone.Shared"));

  wg_package_builder_begin_texture (
      builder, wg_package_builder_declare (builder, "Texture", "Stripped"), 4, 4, 0);
  wg_package_builder_end_texture (builder, image, FALSE, 0);
  test_take ("Game/Server.utx", wg_package_builder_finish (builder));

  const TestRun *run = test_expect (0, test_run ("check", test_path ("Game")));
  test_assert_contains (run->text, "The package Gone is missing");
  test_assert_contains (run->text, "without pixels");
  test_expect (0, test_run ("export", test_path ("Game"), "-o", test_path ("out")));
  test_assert_contains (test_expect (2, test_run ("export", borrower, "Borrower", "-o", "-"))->err,
                        "Gone");
  test_expect (0, test_run ("export", borrower, "Borrower", "--as", "indices", "-o", "-"));
}

static void
test_later_engine (void)
{
  const char *path = test_take ("New.utx", test_build_package (128 | 29 << 16));

  test_assert_contains (test_expect (2, test_run ("list", path))->err,
                        "Unreal Engine 2 (version 128, licensee 29)");
  test_assert_contains (test_expect (2, test_run ("export", path, "-o", test_path ("out")))->err,
                        "Unreal Engine 2");
  test_assert_contains (test_expect (2, test_run ("show", path, "Grate"))->err, "Unreal Engine 2");
  test_assert_contains (test_expect (0, test_run ("show", path))->text, "Licensee");
}

static void
test_false_count (void)
{
  test_assert_contains (test_expect (1, test_run ("check", spoil (15, 0x7F)))->text,
                        "the limit is");
}

static void
assert_misnamed (const char *name, const char *content, const char *format, const char *remedy)
{
  const char *path = test_write_text (name, content);
  const TestRun *run = test_expect (2, test_run ("export", path, "-o", "-"));

  test_assert_contains (run->err, format);
  test_assert_contains (run->err, remedy);
  test_assert_contains (test_expect (1, test_run ("check", test_path ("")))->text, format);
  g_assert_no_errno (remove (path));
}

static void
test_renamed_pictures (void)
{
  static const char *const cases[][2] = { { "\xFF\xD8\xFF\xE0", "JPEG" },
                                          { "GIF89a", "GIF" },
                                          { "BM6", "BMP" },
                                          { "RIFF1234WEBPVP8 ", "WebP" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_misnamed ("fake.png", cases[i][0], cases[i][1], "export it as a real PNG");
      assert_misnamed ("fake.dds", cases[i][0], cases[i][1], "export it as a real DDS");
    }
  assert_misnamed ("fake.dds", WG_PNG_SIGNATURE, "really a PNG", "export it as a real DDS");
}

typedef enum
{
  OTHER_TEXTURES,
  OTHER_PALETTES,
  OTHER_POLYS,
} Layout;

/* Holds a sound texture, and COUNT objects whose data starts with a field that we do not know. */
static const char *
write_other_layout (guint version, Layout layout, int count)
{
  static const char *const classes[] = { "Texture", "Palette", "Polys" };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  g_autoptr (WgImage) image = test_pattern (4, 4);

  wg_package_builder_add_texture (builder, "Sound", image, FALSE);
  for (int i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("Other%d", i);
      int reference = wg_package_builder_declare (builder, classes[layout], name);

      wg_package_builder_begin (builder, reference);
      wg_package_builder_end_properties (builder);
      wg_bytes_put_u32 (wg_package_builder_get_file (builder), 0x1F1F1F1F);
      if (layout != OTHER_PALETTES)
        continue;
      wg_package_builder_begin_texture (
          builder, wg_package_builder_declare (builder, "Texture", name), 4, 4, reference);
      wg_package_builder_end_texture (builder, image, FALSE, 1);
    }
  return test_take ("Pack.utx", wg_package_builder_finish (builder));
}

static void
assert_one_message (const char *path, const char *words)
{
  const TestRun *run = test_expect (1, test_run ("check", path));

  test_assert_contains (run->text, "Problems: 1. Warnings: 0.");
  test_assert_contains (run->text, words);
}

static void
test_licensees_layout (void)
{
  for (Layout layout = OTHER_TEXTURES; layout <= OTHER_POLYS; layout++)
    {
      const char *path = write_other_layout (69 | 12 << 16, layout, 40);

      assert_one_message (path, "version 69, licensee 12");
      assert_one_message (path, "Other0");

      /* Export says the same once, if it has lost textures. */
      const char *errors =
          test_expect (layout != OTHER_POLYS, test_run ("export", path, "-o", test_path ("out")))
              ->err;
      g_assert_cmpint (strstr (errors, "licensee 12") != NULL, ==, layout != OTHER_POLYS);
      g_assert_true (strstr (errors, "licensee") == g_strrstr (errors, "licensee"));
      g_assert_true (g_file_test (test_path ("out/Pack/Sound.png"), G_FILE_TEST_EXISTS));
      test_remove_folder (test_path ("out"));

      /* Some games change the version instead, and some change neither. */
      assert_one_message (write_other_layout (75, layout, 40), "version 75, licensee 0");
      assert_one_message (write_other_layout (68, layout, 40), "version 68, licensee 0");
    }
  assert_one_message (write_other_layout (69 | 12 << 16, OTHER_TEXTURES, 1), "licensee 12");

  /* A few bad objects in a package of the stock engine are damage, each with its own byte. */
  test_assert_contains (
      test_expect (1, test_run ("check", write_other_layout (69, OTHER_TEXTURES, 3)))->text,
      "Problems: 3.");
}

/* The export table is read from the middle of a texture, as if its rows had other fields. */
static void
test_licensees_table (void)
{
  gint64 texels = locate ("Wall.Brick", "Mips[0]", "Data");
  GByteArray *file = g_bytes_unref_to_array (test_build_package (69 | 12 << 16));

  memset (file->data + texels, 0x3F, 256);
  wg_bytes_patch_u32 (file, 20, 16);
  wg_bytes_patch_u32 (file, 24, texels);
  assert_one_message (test_take ("Pack.utx", g_byte_array_free_to_bytes (file)), "licensee 12");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/damage/bad-property-name", test_bad_property_name);
  g_test_add_func ("/damage/bad-export-name", test_bad_export_name);
  g_test_add_func ("/damage/wrong-lazy-end", test_wrong_lazy_end);
  g_test_add_func ("/damage/wrong-mip-size", test_wrong_mip_size);
  g_test_add_func ("/damage/short-palette", test_short_palette);
  g_test_add_func ("/damage/absences-are-warnings", test_absences_are_warnings);
  g_test_add_func ("/damage/later-engine", test_later_engine);
  g_test_add_func ("/damage/false-count", test_false_count);
  g_test_add_func ("/damage/renamed-pictures", test_renamed_pictures);
  g_test_add_func ("/damage/licensees-layout", test_licensees_layout);
  g_test_add_func ("/damage/licensees-table", test_licensees_table);
  return g_test_run ();
}
