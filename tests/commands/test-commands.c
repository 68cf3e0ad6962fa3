/* list, show and export on sound files. */
#include "base/output/wg-output-record.h"
#include "files/wg-file.h"
#include "support/test-cli.h"
#include "support/test-files.h"

static const char *
write_package (void)
{
  return test_take ("Pack.utx", test_build_package (69));
}

static void
test_list (void)
{
  const char *path = write_package ();
  JsonObject *json = test_expect (0, test_run ("list", path, "--json"))->json;

  g_assert_cmpstr (json_object_get_string_member (json, "format"), ==, "unreal");
  g_assert_cmpint (json_object_get_int_member (json, "version"), ==, 69);
  g_assert_cmpint (json_object_get_int_member (json, "export_count"), ==,
                   test_json_count (json, "objects"));
  g_assert_cmpstr (json_object_get_string_member (
                       test_json_find (json, "objects", "path", "Wall.Brick"), "class"),
                   ==, "Texture");
  test_assert_contains (test_expect (0, test_run ("list", path))->text, "Wall.Brick");
}

static void
test_show (void)
{
  const char *path = write_package ();
  g_autoptr (GBytes) file = test_read (path);
  JsonObject *json = test_expect (0, test_run ("show", path, "wall.BRICK", "--json"))->json;
  JsonObject *value = test_json_find (test_json_find (json, "fields", "name", "USize"), "children",
                                      "name", "Value");

  g_assert_cmpint (json_object_get_int_member (value, "value"), ==, 16);
  g_assert_cmpmem ((const guint8 *) g_bytes_get_data (file, NULL) +
                       json_object_get_int_member (value, "offset"),
                   json_object_get_int_member (value, "size"), "\x10\0\0\0", 4);
  g_assert_null (test_json_find (json, "fields", "name", "DrawScale"));
  g_assert_nonnull (test_json_find (json, "defaults", "name", "DrawScale"));
}

static void
test_shared_path (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (2, 2);

  wg_package_builder_add_palette (builder, "Twin", image->palette, 3);
  wg_package_builder_add_texture (builder, "Twin", image, FALSE);
  const char *path = test_take ("Twins.utx", wg_package_builder_finish (builder));
  test_assert_contains (test_run ("show", path, "twin")->text, "USize");
  test_assert_contains (test_run ("show", path, "twin:palette")->text, "3 colours");
}

static void
test_export_one (void)
{
  const char *path = write_package (), *out = test_path ("out.png");

  test_expect (0, test_run ("export", path, "Grate", "-o", out));
  g_autoptr (WgImage) masked = test_load_png (out);
  g_assert_cmpuint (masked->indices[9], ==, 17);
  g_assert_cmphex (masked->palette[0], ==, test_pattern_colour (0) & ~WG_OPAQUE);

  test_expect (0, test_run ("export", path, "Grate", "--mask", "off", "--true-colour", "-o", out));
  g_autoptr (WgImage) opaque = test_load_png (out);
  g_assert_cmphex (opaque->colours[0], ==, test_pattern_colour (0));

  g_assert_cmpuint (
      g_bytes_get_size (
          test_run ("export", path, "Wall.Brick", "--as", "rgba", "--mip", "2", "-o", "-")->out),
      ==, 64);
  g_assert_cmpuint (
      g_bytes_get_size (test_run ("export", path, "Wall.Brick", "--as", "indices", "-o", "-")->out),
      ==, 256);
  g_assert_cmpuint (g_bytes_get_size (test_run ("export", out, "--as", "rgba", "-o", "-")->out), ==,
                    128);
}

static void
test_refusals (void)
{
  const char *path = write_package (), *out = test_path ("out.png");

  test_assert_contains (
      test_expect (2, test_run ("export", path, "Grate", "--mip", "9", "-o", out))->err,
      "no mip 9");
  test_assert_contains (test_expect (2, test_run ("export", path, "Light0", "-o", out))->err,
                        "no picture");
  test_assert_contains (test_expect (2, test_run ("export", path, "Nobody", "-o", out))->err,
                        "nothing called “Nobody”");
  test_assert_contains (test_expect (2, test_run ("export", path, "Grate", "-o", path))->err,
                        "never changes");
  test_assert_contains (test_expect (2, test_run ("export", path, "Grate", "-o", "/dev/full"))->err,
                        "cannot be written");
  test_assert_contains (test_expect (2, test_run ("export", path, "Grate"))->err, "-o PATH");
  test_assert_contains (test_expect (2, test_run ("check", test_path ("absent")))->err,
                        "no such file");
  test_assert_contains (test_expect (2, test_run ("frobnicate"))->err, "no command");
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
}

static guint
count_files (const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);
  guint count = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      count +=
          entry->is_folder ? count_files (path) : !g_str_equal (entry->name, WG_OUTPUT_RECORD_NAME);
    }
  return count;
}

static void
test_awkward_names (void)
{
  static const char *const names[] = { "Stain",       "stain",        "Blood.Stain",
                                       "..",          "../../escape", "caf\xE9\x81",
                                       "\033[2J\x1F", "a/b",          "a%2Fb" };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (2, 2);
  int palette =
      wg_package_builder_add_palette (builder, "Palette", image->palette, WG_PALETTE_SIZE);

  wg_package_builder_add_texture (builder, "Blood.Stain", image, FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      wg_package_builder_begin_texture (
          builder, wg_package_builder_declare_in (builder, "Texture", 0, names[i]), 2, 2, palette);
      wg_package_builder_end_texture (builder, image, FALSE, 1);
    }

  const char *path = test_take ("Odd.Ita_utx", wg_package_builder_finish (builder));
  g_assert_nonnull (test_json_find (test_expect (0, test_run ("list", path, "--json"))->json,
                                    "objects", "path", "../../escape"));
  g_assert_null (strchr (test_run ("list", path)->text, '\033'));
  test_expect (0, test_run ("export", path, "-o", test_path ("a/b/deep")));
  test_expect (0, test_run ("export", path, "--flat", "-o", test_path ("flat")));
  g_assert_cmpuint (count_files (test_path ("a/b/deep/Odd.Ita_utx")), ==, G_N_ELEMENTS (names) + 1);
  g_assert_cmpuint (count_files (test_path ("a")), ==, G_N_ELEMENTS (names) + 1);
  g_assert_cmpuint (count_files (test_path ("flat")), ==, G_N_ELEMENTS (names) + 1);
  g_assert_true (
      g_file_test (test_path ("a/b/deep/Odd.Ita_utx/Blood/Stain.png"), G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (test_path ("flat/Odd.Ita_utx.Stain.png"), G_FILE_TEST_EXISTS));
}

static void
test_odd_folders_and_locales (void)
{
  static const char *const plain_c[] = { "LC_ALL", "C", NULL };
  const char *path = test_take ("Spiel™ \xFF/Вода.utx", test_build_package (69));

  test_expect (0,
               test_run_with (plain_c, (const char *const[]){ "export", test_path ("Spiel™ \xFF"),
                                                              "-o", test_path ("\xFE"), NULL }));
  g_assert_true (g_file_test (test_path ("\xFE/Вода/Grate.png"), G_FILE_TEST_EXISTS));
  g_assert_true (g_utf8_validate (
      test_expect (0, test_run ("show", path, "Light0", "--json"))->text, -1, NULL));
  test_assert_contains (
      test_run_with (plain_c, (const char *const[]){ "show", path, "Light0", NULL })->text, "café");
}

static void
test_sample_is_sound (void)
{
  JsonObject *json = test_expect (0, test_run ("check", test_sample (""), "--json"))->json;

  g_assert_cmpint (json_object_get_int_member (json, "file_count"), >=, 4);
  g_assert_cmpuint (test_json_count (json, "warnings"), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/commands/list", test_list);
  g_test_add_func ("/commands/show", test_show);
  g_test_add_func ("/commands/shared-path", test_shared_path);
  g_test_add_func ("/commands/export-one", test_export_one);
  g_test_add_func ("/commands/refusals", test_refusals);
  g_test_add_func ("/commands/awkward-names", test_awkward_names);
  g_test_add_func ("/commands/odd-folders-and-locales", test_odd_folders_and_locales);
  g_test_add_func ("/commands/sample-is-sound", test_sample_is_sound);
  return g_test_run ();
}
