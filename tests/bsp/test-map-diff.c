/* Comparing two maps: lumps, aligned records, entities and static props. */
#include "bsp/diff/wg-record-diff.h"
#include "support/test-cli.h"
#include "support/test-maps.h"
#include "support/test-packs.h"

#include <glib/gstdio.h>

static const char *
save_season (
    const char *name, const char *entities, const char *partition, GBytes *planes, int extra)
{
  g_autofree char *map = g_strconcat (name, ".bsp", NULL),
                  *ent = g_strconcat (name, "_ENV.ent", NULL);
  g_auto (WgBspPlan) plan = {
    "rBSP", 51, .lumps = { test_text (entities), planes, [24] = test_pack ("s", "01* env") }
  };

  plan.lumps[extra] = test_pack ("i", 1);
  test_write_text (ent, partition);
  return test_take (map, wg_bsp_build (&plan));
}

static void
test_diff (void)
{
  const char *old = save_season (
      "old",
      "{\"targetname\" \"door\" \"origin\" \"1 1 1\"} {\"classname\" \"light\" \"origin\" \"1 2 "
      "3\" \"power\" \"5\"} {\"classname\" \"gone\"}",
      "ENTITIES01\n{\"classname\" \"twin\" \"n\" \"1\"} {\"classname\" \"twin\" \"n\" \"2\"}",
      test_pack ("ffff", 0., 0., 1., 4.), 37);
  const char *new = save_season (
      "new",
      "{\"origin\" \"1.004 2 3\" \"classname\" \"light\" \"power\" \"6\"} {\"classname\" "
      "\"=new()\"}",
      "ENTITIES01\n{\"n\" \"2\" \"classname\" \"twin\"} {\"classname\" \"twin\" \"n\" \"1\"} "
      "{\"targetname\" \"door\" \"origin\" \"2 2 2\"}",
      test_pack ("ffffffff", 0., 0., 1., 5., 0., 0., 0., 0.), 38);
  const TestRun *run = test_expect (1, test_run ("diff", old, new, "--json"));
  JsonObject *entities = json_object_get_object_member (run->json, "entities");

  g_assert_cmpuint (test_json_count (run->json, "lumps"), ==, 4);
  g_assert_cmpstr (json_object_get_string_member (
                       test_json_find (run->json, "lumps", "name", "PLANES"), "summary"),
                   ==, "count 1 → 2, stride 16; changed records: 1; columns: distance (1)");
  g_assert_cmpint (
      json_object_get_int_member (test_json_find (run->json, "lumps", "change", "added"), "index"),
      ==, 38);
  g_assert_cmpint (json_object_get_int_member (
                       test_json_find (run->json, "lumps", "change", "removed"), "index"),
                   ==, 37);
  g_assert_cmpuint (test_json_count (entities, "changed"), ==, 2);
  g_assert_nonnull (test_json_find (entities, "added", "classname", "=new()"));
  g_assert_nonnull (test_json_find (entities, "removed", "classname", "gone"));
  test_assert_contains (test_expect (1, test_run ("diff", old, new))->text,
                        "moved from lump to env; origin: 1 1 1 → 2 2 2");
  test_expect (0, test_run ("diff", old, old));
  test_expect (1, test_run ("diff", test_path ("old_ENV.ent"), test_path ("new_ENV.ent")));
  test_assert_contains (test_run ("records", new, "ENTITIES", "--csv", "-")->text, "\"'=new()\"");
  test_assert_contains (test_run ("records", test_path ("new_ENV.ent"), "0")->text, "door");

  test_write_text ("new_ENV.ent", "");
  test_assert_contains (test_expect (0, test_run ("records", new, "0"))->err, "The file is empty");
  g_assert_no_errno (g_remove (test_path ("new_ENV.ent")));
  test_assert_contains (test_expect (0, test_run ("records", new, "0"))->err,
                        "Put new_env.ent beside the map");
}

static JsonObject *
diff_entities (const char *old, const char *new)
{
  return json_object_get_object_member (
      test_expect (1, test_run ("diff", old, new, "--json"))->json, "entities");
}

static void
test_diff_of_unread_partition (void)
{
  /* The last of these stands for a file that is not there. */
  static const char *const partitions[] = { "", "ENTITIES01\n{\"classname\" \"wi", NULL };
  const char *old =
      save_season ("old", "{\"classname\" \"gone\"}",
                   "ENTITIES01\n{\"classname\" \"wind\"} {\"classname\" \"fog\"}", NULL, 37);

  for (gsize i = 0; i < G_N_ELEMENTS (partitions); i++)
    {
      const char *new =
          save_season ("new", "{\"classname\" \"fog\"}", partitions[i] ?: "", NULL, 37);

      if (partitions[i] == NULL)
        g_assert_no_errno (g_remove (test_path ("new_ENV.ent")));

      JsonObject *entities = diff_entities (old, new);
      g_assert_cmpuint (test_json_count (entities, "removed"), ==, 1);
      g_assert_nonnull (test_json_find (entities, "removed", "classname", "gone"));
      g_assert_nonnull (test_json_find (entities, "added", "classname", "fog"));
      g_assert_cmpint (
          json_object_get_int_member (test_json_find (entities, "unreadable", "old_part", "env"),
                                      "uncompared"),
          ==, 2);
      g_assert_cmpuint (test_json_count (diff_entities (new, old), "added"), ==, 1);
    }
  test_assert_contains (test_run ("diff", old, test_path ("new.bsp"))->text,
                        "env is missing or cut short on the new side; entities not compared: 2");

  /* A header without its lumps says nothing of entities, but a partition that has none does. */
  g_auto (WgBspPlan) header = { "rBSP", 51, .separate = TRUE,
                                .lumps = { test_text ("{}"), [24] = test_pack ("s", "01* env") } };
  g_assert_cmpuint (
      test_json_count (diff_entities (old, test_take ("bare.bsp", wg_bsp_build (&header))),
                       "removed"),
      ==, 0);
  g_assert_cmpuint (
      test_json_count (diff_entities (old, save_season ("new", "{}", "ENTITIES01\n", NULL, 37)),
                       "removed"),
      ==, 3);
}

static void
test_entities_that_moved (void)
{
  const char *old = save_season ("old",
                                 "{\"classname\" \"light\" \"power\" \"5\" \"origin\" \"0 0 0\"}"
                                 "{\"classname\" \"light\" \"power\" \"9\" \"origin\" \"9 9 9\"}"
                                 "{\"classname\" \"crate\" \"origin\" \"5 5 5\"}",
                                 "ENTITIES01\n", NULL, 37);
  const char *new = save_season ("new",
                                 "{\"classname\" \"barrel\" \"origin\" \"6 6 6\"}"
                                 "{\"classname\" \"light\" \"power\" \"9\" \"origin\" \"9 9 9\"}"
                                 "{\"classname\" \"light\" \"power\" \"5\" \"origin\" \"0 0 640\"}",
                                 "ENTITIES01\n", NULL, 37);
  JsonObject *entities = diff_entities (old, new);

  g_assert_true (json_object_get_boolean_member (
      test_json_find (entities, "changed", "classname", "light"), "moved"));
  g_assert_cmpuint (test_json_count (entities, "changed"), ==, 1);
  g_assert_cmpuint (test_json_count (entities, "added"), ==, 1);
  g_assert_cmpuint (test_json_count (entities, "removed"), ==, 1);
}

static void
test_values_of_one_lump (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_town (&plan);
  const char *old = test_take ("old.bsp", wg_bsp_build (&plan));
  plan.lumps[35] = test_set_u32 (plan.lumps[35], 24 + 2 * 128 + 8 + 2 * 64 + 24, 1);
  plan.lumps[8] = test_set_u32 (plan.lumps[8], 4, 7);
  const char *new = test_take ("new.bsp", wg_bsp_build (&plan));
  const TestRun *run = test_expect (1, test_run ("diff", old, new, "--lump", "sprp", "--json"));
  JsonObject *change = test_json_find (run->json, "changes", "column", "model");

  g_assert_cmpuint (test_json_count (run->json, "changes"), ==, 1);
  g_assert_cmpint (json_object_get_int_member (change, "old_row"), ==, 2);
  g_assert_cmpstr (json_object_get_string_member (change, "old_name"), ==, "models/barrel.mdl");
  g_assert_cmpstr (json_object_get_string_member (change, "new_name"), ==, "models/cart.mdl");
  test_assert_contains (test_expect (1, test_run ("diff", old, new, "--lump", "8", "--json"))->text,
                        "\"old\" : 255, \"new\" : 7");
  test_expect (0, test_run ("diff", old, new, "--lump", "faces"));
  test_assert_contains (test_expect (2, test_run ("diff", old, new, "--lump", "FACE"))->err,
                        "Neither map");
}

static WgTable *
tabulate (const GArray *words)
{
  gsize size = words->len * sizeof (guint64);
  g_autoptr (WgSource) source = test_source (words->data, size);
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse ("4H", FALSE, NULL);

  return wg_table_new_records (&(WgLocation){ source, 0, size }, layout, 0);
}

/* Rows are put in, taken out and changed, far enough apart for there to be one right answer. Where
 * rows are of few kinds, none is unique, and several answers are as short. */
static void
check_alignment (GRand *rand, int n_rows, int n_kinds)
{
  g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (guint64)),
                     new = g_array_new (FALSE, FALSE, sizeof (guint64));
  gint64 counts[3] = { 0 };

  for (int row = 0; row < n_rows; row++)
    {
      guint64 word = g_rand_int_range (rand, 1, n_kinds) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
      WgChange change = row % 50 == 0 ? g_rand_int_range (rand, 0, 3) : WG_CHANGE_UNREADABLE;

      g_array_append_val (old, word);
      if (change != WG_CHANGE_UNREADABLE)
        counts[change]++;
      if (change == WG_CHANGE_ADDED)
        g_array_append_vals (new, &(guint64){ ~word }, 1);
      word ^= change == WG_CHANGE_CHANGED;
      if (change != WG_CHANGE_REMOVED)
        g_array_append_val (new, word);
    }

  g_autoptr (WgTable) before = tabulate (old), after = tabulate (new);
  g_autoptr (WgRecordDiff) diff = wg_record_diff_run (before, after, NULL);
  g_assert_cmpint (diff->n_added, ==, counts[WG_CHANGE_ADDED]);
  g_assert_cmpint (diff->n_removed, ==, counts[WG_CHANGE_REMOVED]);
  g_assert_cmpint (wg_rows_count (diff->changed), ==, counts[WG_CHANGE_CHANGED]);
  for (int row = 0; row < n_rows; row++)
    {
      gint64 partner = wg_record_diff_find_partner (diff, 0, row);
      WgChange change;

      if (partner != WG_NO_ROW)
        g_assert_cmpint (wg_record_diff_find_partner (diff, 1, partner), ==, row);
      if (!wg_record_diff_get_change (diff, 0, row, &change))
        g_assert_cmphex (g_array_index (old, guint64, row), ==,
                         g_array_index (new, guint64, partner));
    }
}

static void
test_alignment (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int n_rows = 2; n_rows < 200000; n_rows *= 7)
    {
      check_alignment (rand, n_rows, G_MAXINT);
      check_alignment (rand, n_rows, 12);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/diff/maps", test_diff);
  g_test_add_func ("/diff/unread-partition", test_diff_of_unread_partition);
  g_test_add_func ("/diff/entities-that-moved", test_entities_that_moved);
  g_test_add_func ("/diff/values-of-one-lump", test_values_of_one_lump);
  g_test_add_func ("/diff/alignment", test_alignment);
  return g_test_run ();
}
