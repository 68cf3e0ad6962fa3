#include "support/test-cli.h"
#include "support/test-maps.h"

static JsonObject *
list_lump (const char *path, const char *name)
{
  return test_json_find (test_expect (0, test_run ("list", path, "--json"))->json, "lumps", "name",
                         name);
}

static const TestRun *
export_lump (int status, const char *path, const char *lump)
{
  return test_expect (status, test_run ("export", path, lump, "--as", "raw", "-o", "-"));
}

static void
test_families (void)
{
  static const WgBspPlan plans[] = {
    { "\x1D", 29 },
    { "\x1E", 30 },
    { "BSP2" },
    { "IBSP", 38 },
    { "IBSP", 46 },
    { "VBSP", 19 },
    { "VBSP", 20, .pack = TRUE },
    { "VBSP", 21 },
    { "VBSP", 21, .version_first = TRUE },
    { "PSBV", 20, .pack = TRUE },
    { "rBSP", 29 },
    { "PSBr", 29 },
    { "rBSP", 37 },
    { "rBSP", 51 },
  };

  for (const WgBspPlan *plan = plans; plan < plans + G_N_ELEMENTS (plans); plan++)
    {
      const char *path = test_take ("map.bsp", test_build_map (*plan));
      const guint8 *bytes = g_bytes_get_data (export_lump (0, path, "0x1")->out, NULL);

      g_assert_cmpint (json_object_get_int_member (
                           list_lump (path, plan->version == 46 ? "TEXTURES" : "PLANES"), "length"),
                       ==, 4000);
      g_assert_cmpuint (bytes[3999], ==, 3999 % 256);
      test_assert_contains (export_lump (0, path, "entities")->text, "worldspawn");
    }
}

static void
test_copies_of_a_lump (void)
{
  const char *path = test_take ("map.bsp", test_build_map ((WgBspPlan){ "rBSP", 37 }));

  test_write_text ("map.bsp.0001.bsp_lump.client", "client");
  test_write_text ("MAP.BSP.0001.bsp_lump", "plain");
  test_write_text ("map.bsp.0003.bsp_lump", "ignored");
  g_assert_cmpstr (export_lump (0, path, "PLANES")->text, ==, "plain");
  g_assert_cmpuint (test_json_count (list_lump (path, "PLANES"), "copies"), ==, 3);
  g_assert_cmpstr (json_object_get_string_member (list_lump (path, "PLANES"), "stored"), ==,
                   "external");
  g_assert_null (list_lump (path, "VERTICES"));
  test_assert_contains (test_run ("list", path)->err, "the game ignores this file");
}

static void
test_header_alone (void)
{
  GBytes *header = test_build_map ((WgBspPlan){ "rBSP", 51, .separate = TRUE });

  g_assert_cmpuint (g_bytes_get_size (header), ==, 2064);
  const char *path = test_take ("map.bsp", header),
             *lump = test_write_text ("map.bsp.0001.bsp_lump", "beside");
  g_assert_cmpstr (export_lump (0, path, "1")->text, ==, "beside");
  test_assert_contains (export_lump (2, path, "0")->err, "map.bsp.0000.bsp_lump");
  g_assert_nonnull (list_lump (lump, "PLANES"));
}

static void
test_lone_lump (void)
{
  const char *path = test_write_text ("gone.bsp.002C.bsp_lump.client", "alone");

  g_assert_cmpint (json_object_get_int_member (list_lump (path, "LUMP_44"), "length"), ==, 5);
  g_assert_cmpstr (export_lump (0, path, "44")->text, ==, "alone");
}

static const char *
write_patch (const char *name, int lump, int revision, const char *text)
{
  return test_take (name, test_pack ("iiiiis", 20, lump, 0, (int) strlen (text), revision, text));
}

static void
test_patches (void)
{
  const char *path =
      test_take ("map.bsp", test_build_map ((WgBspPlan){ "VBSP", 20, .pack = TRUE }));
  const char *first = write_patch ("MAP_L_0.lmp", 0, 1, "{ \"classname\" \"first\" }");

  g_assert_cmpuint (test_json_count (list_lump (path, "ENTITIES"), "copies"), ==, 2);
  test_assert_contains (test_expect (0, test_run ("records", path, "0"))->text, "first");
  test_expect (0, test_run ("check", path));

  /* A later patch wins, but not one of another game mode or one after a gap. */
  write_patch ("map_l_1.lmp", 0, 1, "second");
  write_patch ("map_l_2.lmp", 8, 5, "light");
  write_patch ("map_l_10.lmp", 0, 1, "late");
  const char *versus = write_patch ("map_h_0.lmp", 0, 1, "versus");
  g_assert_cmpstr (export_lump (0, path, "ENTITIES")->text, ==, "second");
  g_assert_cmpuint (test_json_count (list_lump (path, "ENTITIES"), "copies"), ==, 5);
  g_assert_cmpstr (export_lump (0, path, "LIGHTING")->text, ==, "light");
  g_assert_cmpstr (export_lump (0, versus, "ENTITIES")->text, ==, "versus");
  test_assert_contains (test_run ("list", path)->err, "because number 3 is missing");
  test_assert_contains (test_run ("list", path)->err, "made for revision 5");
  test_expect (2, test_run ("export", path, "1", "--as", "raw", "-o", first));
}

static void
test_lone_patch (void)
{
  const char *path = write_patch ("gone_l_0.lmp", 0, 1, "{ \"classname\" \"alone\" }");
  g_autoptr (GBytes) whole = test_read (path);

  g_assert_nonnull (list_lump (path, "ENTITIES"));
  test_assert_contains (test_expect (0, test_run ("records", path))->text, "alone");
  test_assert_contains (
      test_expect (2, test_run ("list", write_patch ("bad_l_0.lmp", 64, 1, "x")))->err, "lump 64");

  /* One that is cut short leaves the map's own lump in use. */
  const char *map = test_take ("gone.bsp", test_build_map ((WgBspPlan){ "VBSP", 20 }));
  test_take ("gone_l_0.lmp", g_bytes_new_from_bytes (whole, 0, 25));
  test_assert_contains (export_lump (0, map, "0")->text, "worldspawn");
  test_assert_contains (test_expect (1, test_run ("check", map))->text, "gone_l_0.lmp");
}

static void
test_damage (void)
{
  g_autoptr (GBytes) whole = test_build_map ((WgBspPlan){ "IBSP", 38 });
  const char *cut =
      test_take ("cut.bsp", g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) - 1000));

  g_assert_cmpint (json_object_get_int_member (list_lump (cut, "PLANES"), "length"), ==, 3000);
  test_assert_contains (test_expect (1, test_run ("check", cut))->text, "PLANES");
  test_assert_contains (
      test_expect (2, test_run ("list", test_write_text ("text.bsp", "rBSP3")))->err, "cut short");
  test_assert_contains (
      test_expect (
          2, test_run ("list", test_take ("other.bsp", test_build_map ((WgBspPlan){ "IBSP", 22 }))))
          ->err,
      "version 22");
  test_assert_contains (
      test_expect (
          0, test_run ("list", test_take ("new.bsp", test_build_map ((WgBspPlan){ "rBSP", 60 }))))
          ->err,
      "Version 60 is unknown");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bsp/families", test_families);
  g_test_add_func ("/bsp/copies-of-a-lump", test_copies_of_a_lump);
  g_test_add_func ("/bsp/header-alone", test_header_alone);
  g_test_add_func ("/bsp/lone-lump", test_lone_lump);
  g_test_add_func ("/bsp/patches", test_patches);
  g_test_add_func ("/bsp/lone-patch", test_lone_patch);
  g_test_add_func ("/bsp/damage", test_damage);
  return g_test_run ();
}
