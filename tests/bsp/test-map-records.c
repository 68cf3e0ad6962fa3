/* Questions put to a map's tables: filters, names and links, static props, and the search. */
#include "bsp/wg-map-content.h"
#include "core/wg-document.h"
#include "core/wg-search.h"
#include "support/test-cli.h"
#include "support/test-maps.h"
#include "support/test-packs.h"

static const char *
save_town (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_town (&plan);
  return test_take ("town.bsp", wg_bsp_build (&plan));
}

static void
assert_rows (const char *lump, const char *filter, const char *order, const char *expected)
{
  const TestRun *run = test_expect (
      0, test_run ("records", save_town (), lump, "--where", filter, "--sort", order, "--json"));
  g_autofree char *rows = json_to_string (json_object_get_member (run->json, "rows"), FALSE);

  g_assert_cmpstr (rows, ==, expected);
  g_assert_cmpint (json_object_get_int_member (run->json, "matched"), ==,
                   test_json_count (run->json, "records"));
}

static void
test_queries (void)
{
  assert_rows ("ENTITIES", "classname=func_door", "", "[1,3]");
  assert_rows ("ENTITIES", "speed > 50", "-speed", "[3,1]");
  assert_rows ("ENTITIES", "OnPressed ~ lamp and origin.z < 0", "", "[2]");
  assert_rows ("ENTITIES", "model = *1", "", "[1]");
  assert_rows ("FACES", "texture_info ~ glass", "", "[1]");
  assert_rows ("sprp", "model ~ barrel", "-origin.x", "[2,0]");

  const char *map = save_town ();
  g_assert_cmpstr (test_expect (0, test_run ("records", map, "Materials", "--sort", "width",
                                             "--count", "1", "--csv", "-"))
                       ->text,
                   ==, "\"name\",\"width\",\"height\"\r\n\"glass\",8,8\r\n");
  test_assert_contains (
      test_expect (0, test_run ("records", map, "sprp", "--where", "yaw > 0", "--ranges"))->text,
      "45 … 90");
  test_assert_contains (
      test_expect (2, test_run ("records", map, "FACES", "--where", "aera > 1"))->err, "area");
  test_assert_contains (
      test_expect (0, test_run ("records", map, "sprp_models", "--strides", "--json"))->text,
      "\"guessed_layout\" : \"128s\"");
}

static void
test_names_and_links (void)
{
  const char *map = save_town ();

  test_assert_contains (test_expect (0, test_run ("records", map, "FACES"))->text, "1 glass");
  test_assert_contains (test_expect (0, test_run ("records", map, "TEXTURE_DATA", "--json"))->text,
                        "{\"0\" : \"glass\", \"1\" : \"brick\"}");

  const char *fields = test_expect (0, test_run ("show", map, "ENTITIES"))->text;
  test_assert_contains (fields, "MODELS[1]");
  test_assert_contains (fields, "beyond the end of MODELS");
}

static WgStaticProps *
load_props (const WgBspPlan *plan, GError **error)
{
  g_autoptr (WgSource) source = wg_source_open (test_take ("a.bsp", wg_bsp_build (plan)), NULL);
  g_autoptr (WgBsp) bsp = wg_bsp_load (source, NULL, NULL, NULL);

  return wg_static_props_load (bsp, error);
}

static void
test_static_props (void)
{
  for (int is_packed = FALSE; is_packed <= TRUE; is_packed++)
    {
      g_auto (WgBspPlan) plan;

      test_plan_town (&plan);
      plan.pack = is_packed;
      g_autoptr (WgStaticProps) props = load_props (&plan, NULL);
      g_auto (WgCursor) cursor = { props->props };
      g_assert_cmpint (props->props->n_rows, ==, 3);
      g_assert_true (wg_cursor_seek (&cursor, 1, NULL));
      WgStaticProp prop = wg_static_prop_get (&cursor);
      g_assert_cmpstr (prop.model, ==, "models/cart.mdl");
      g_assert_true (prop.origin[0] == 100 && prop.angles[1] == 45 && prop.scale == 1);
      g_assert_null (props->caveat);
    }
  test_assert_contains (test_expect (0, test_run ("records", save_town (), "GAME_LUMP"))->text,
                        "sprp");
  test_expect (0, test_run ("check", save_town ()));
}

static void
test_odd_game_lumps (void)
{
  static const struct
  {
    guint offset;
    guint32 value;
    const char *message;
  } cases[] = {
    { 0, 5000, "Count is 5000" },
    { 8, 99 << 16, "unknown version or size" },
    { 12, 3, "lead outside the lump" },
    { 20, 1000, "Models" },
    { 20 + 4 + 2 * 128 + 4, 5, "do not divide among 5" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (WgBspPlan) plan;
      g_autoptr (GError) error = NULL;

      test_plan_town (&plan);
      plan.lumps[35] = test_set_u32 (plan.lumps[35], cases[i].offset, cases[i].value);
      g_autoptr (WgStaticProps) props = load_props (&plan, &error);
      test_assert_contains (props != NULL ? props->caveat : error->message, cases[i].message);
    }
}

static void
assert_found (const char *query, const char *expected)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  wg_document_open (document, save_town ());
  g_autoptr (GPtrArray) roots = wg_document_list_roots (document),
                        found = wg_search_run (roots, query, 0, 100, NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < found->len; i++)
    {
      const WgAddress *address = wg_search_result_get_address (found->pdata[i]);
      g_autoptr (WgNode) node =
          address != NULL ? wg_document_resolve (document, address, NULL) : NULL;

      g_string_append_printf (names, "%s in %s; ", wg_node_get_info (found->pdata[i])->name,
                              node != NULL ? wg_node_get_info (node)->key : "the tree");
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_search (void)
{
  assert_found ("FUNC_DOOR", "gate in ENTITIES; func_door in ENTITIES; ");
  assert_found ("speed>100", "func_door in ENTITIES; ");
  assert_found ("brick", "brick in Materials; ");
  assert_found ("cart", "models/cart.mdl in sprp_models; ");
  assert_found ("nowhere", "");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/records/queries", test_queries);
  g_test_add_func ("/records/names-and-links", test_names_and_links);
  g_test_add_func ("/records/static-props", test_static_props);
  g_test_add_func ("/records/odd-game-lumps", test_odd_game_lumps);
  g_test_add_func ("/records/search", test_search);
  return g_test_run ();
}
