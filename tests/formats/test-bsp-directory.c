#include "support/test-cli.h"
#include "support/test-files.h"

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
  g_test_add_func ("/bsp/damage", test_damage);
  return g_test_run ();
}
