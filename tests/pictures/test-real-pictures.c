/* The pictures of real games, against the answers of other implementations. */
#include "support/test-cli.h"

static void
check_number (JsonObject *json, const char *member, GPtrArray *table, guint row)
{
  g_assert_cmpint (json_object_get_int_member_with_default (json, member, 1), ==,
                   test_cell_int (table, row, member));
}

static void
check_row (GPtrArray *table, guint row)
{
  const char *entry = test_cell (table, row, "entry"), *kind = test_cell (table, row, "kind");
  g_autofree char *path = g_build_filename (test_shared ("corpus"), test_cell (table, row, "file"),
                                            g_str_equal (entry, "-") ? NULL : entry, NULL);
  JsonObject *json = test_expect (0, test_run ("list", path, "--json"))->json;
  JsonObject *top = json_array_get_object_element (json_object_get_array_member (json, "mips"), 0);

  g_test_message ("%s", path);
  check_number (top, "width", table, row);
  check_number (top, "height", table, row);
  check_number (json, "frames", table, row);
  check_number (json, "faces", table, row);
  g_assert_cmpint (test_json_count (json, "mips"), ==, test_cell_int (table, row, "mips"));
  if (g_str_has_prefix (kind, "vtf"))
    {
      g_assert_cmpstr (json_object_get_string_member (json, "version"), ==, kind + strlen ("vtf"));
      g_assert_cmpint (json_object_get_int_member (json, "format_number"), ==,
                       test_cell_int (table, row, "format"));
    }

  GBytes *rgba = test_expect (0, test_run ("export", path, "--as", "rgba", "-o", "-"))->out;
  g_autofree char *hash = test_hash (g_bytes_get_data (rgba, NULL), g_bytes_get_size (rgba));
  g_assert_cmpint (g_bytes_get_size (rgba), ==,
                   4 * test_cell_int (table, row, "width") * test_cell_int (table, row, "height"));
  if (!g_str_equal (test_cell (table, row, "rgba_sha256"), "-"))
    g_assert_cmpstr (hash, ==, test_cell (table, row, "rgba_sha256"));
}

static void
test_images (void)
{
  GPtrArray *table = test_shared_table ("expected/worlds/images.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    check_row (table, row);
}

static void
test_whole_games (void)
{
  static const struct
  {
    const char *path;
    int count;
  } games[] = {
    { "corpus/worlds/quake", 175 },
    { "corpus/worlds/goldsrc/valve/maps/hl.bsp", 3 },
    { "corpus/worlds/quake2", 13 },
    { "corpus/worlds/quake3", 29 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (games) && test_shared (games[i].path) != NULL; i++)
    {
      const TestRun *run = test_expect (0, test_run ("export", test_shared (games[i].path), "-o",
                                                     test_path (games[i].path), "--json"));

      g_assert_cmpint (json_object_get_int_member (run->json, "written"), ==, games[i].count);
      g_assert_cmpstr (run->err, ==, "");
    }
}

static void
test_check (void)
{
  const char *worlds = test_shared ("corpus/worlds/made-up");

  if (worlds != NULL)
    test_expect (0, test_run ("check", worlds));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/real-pictures/images", test_images);
  g_test_add_func ("/real-pictures/whole-games", test_whole_games);
  g_test_add_func ("/real-pictures/check", test_check);
  return g_test_run ();
}
