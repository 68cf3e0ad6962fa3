/* Real maps against the reference tables. */
#include "support/test-cli.h"
#include "unreal/levels/wg-lightmaps.h"
#include "unreal/wg-games.h"

static const char *
find_map (GPtrArray *table, guint row)
{
  g_autofree char *relative = g_build_filename ("corpus", test_cell (table, row, "file"), NULL);

  return test_shared (relative);
}

static gboolean
starts_map (GPtrArray *table, guint row)
{
  return row == 0 ||
         !g_str_equal (test_cell (table, row, "file"), test_cell (table, row - 1, "file"));
}

static void
test_totals (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1/maps.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      JsonObject *totals = json_object_get_object_member (
          test_expect (0, test_run ("surfaces", find_map (table, row), "--json"))->json, "totals");
      g_autoptr (GList) names = json_object_get_members (totals);

      g_assert_cmpuint (g_list_length (names), ==, 10);
      for (GList *name = names; name != NULL; name = name->next)
        g_assert_cmpint (json_object_get_int_member (totals, name->data), ==,
                         test_cell_int (table, row, name->data));
    }
}

static void
compare_vertex (GPtrArray *table, guint row, const char *text)
{
  g_autofree char *key = g_strdup_printf (
      "\t%s\t%s\t%s\t%s\t", test_cell (table, row, "node"), test_cell (table, row, "vertex"),
      test_cell (table, row, "surface"), test_cell (table, row, "texture"));
  const char *found = strstr (text, key);

  test_assert_contains (text, key);
  g_autofree char *header = g_strndup (text, strcspn (text, "\n"));
  g_autofree char *line = g_strndup (found, strcspn (found ?: "", "\n"));
  g_auto (GStrv) names = g_strsplit (header, "\t", -1);
  g_auto (GStrv) cells = g_strsplit (line, "\t", -1);
  for (guint i = 5; !g_str_equal (names[i], "macro"); i++)
    {
      const char *expected = test_cell (table, row, names[i]);

      if (g_str_equal (names[i], "detail") || g_str_equal (expected, "-"))
        g_assert_cmpstr (cells[i], ==, expected);
      else
        g_assert_cmpfloat_with_epsilon (g_ascii_strtod (cells[i], NULL),
                                        g_ascii_strtod (expected, NULL), 0.01);
    }
}

static void
test_uvs (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1/surface-uvs.tsv");
  const char *text = "";

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      if (starts_map (table, row))
        text = test_expect (0, test_run ("surfaces", find_map (table, row), "--uvs", "-"))->text;
      compare_vertex (table, row, text);
    }
}

static void
compare_lightmap (GPtrArray *table, guint row, const WgImage *image)
{
  static const char *const means[] = { "mean_r", "mean_g", "mean_b" };
  g_auto (GStrv) centre = g_strsplit (test_cell (table, row, "centre_rgb"), ",", -1);

  g_assert_cmpint (image->width, ==, test_cell_int (table, row, "width"));
  g_assert_cmpint (image->height, ==, test_cell_int (table, row, "height"));
  for (int i = 0; i < 3; i++)
    {
      double sum = 0;

      for (gsize j = 0; j < wg_image_count_texels (image); j++)
        sum += image->colours[j] >> 8 * i & 255;
      g_assert_cmpfloat_with_epsilon (sum / wg_image_count_texels (image),
                                      g_ascii_strtod (test_cell (table, row, means[i]), NULL), 2);
      g_assert_cmpfloat_with_epsilon (
          wg_image_get_colour (image, image->width / 2, image->height / 2) >> 8 * i & 255,
          g_ascii_strtod (centre[i], NULL), 2.5);
    }
}

static void
test_lightmaps (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1/lightmaps.tsv");
  g_autoptr (WgContext) context = wg_context_new (NULL);

  for (guint row = 0; table != NULL && row < table->len;)
    {
      WgGame *game = wg_games_get_for_file (context, find_map (table, row));
      g_autoptr (WgUnrealWorld) level = wg_unreal_world_load (
          game, wg_game_get_package (game, find_map (table, row), NULL), NULL, NULL);
      g_autoptr (GArray) places = wg_lightmaps_place (level, NULL, NULL);
      g_autoptr (GPtrArray) atlases = wg_lightmaps_build (level, NULL, places, NULL, NULL);

      do
        {
          g_autoptr (WgImage) image =
              wg_lightmaps_cut (level, places, atlases, test_cell_int (table, row, "surface"));

          compare_lightmap (table, row, image);
        }
      while (++row < table->len && !starts_map (table, row));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/real-levels/totals", test_totals);
  g_test_add_func ("/real-levels/uvs", test_uvs);
  g_test_add_func ("/real-levels/lightmaps", test_lightmaps);
  return g_test_run ();
}
