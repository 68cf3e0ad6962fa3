/* Materials and other text files. */
#include "core/text/wg-text-content.h"
#include "core/wg-document.h"
#include "image/vtf/wg-vmt.h"
#include "support/test-cli.h"
#include "support/test-pictures.h"

static const char wall[] = "// Mur de l’été\r\n"
                           "\"LightmappedGeneric\"\r\n"
                           "{\r\n"
                           "\t$BaseTexture \"Brick\\Wall.vtf\"\r\n"
                           "\t$basetexture console/wall [$X360]\r\n"
                           "\t\"$bumpmap\" brick/gone\r\n"
                           "\t$envmap env_cubemap\r\n"
                           "\t$color [1 .5 1]\r\n"
                           "\t$translucent 1 $nocull \"1\"\r\n"
                           "\tLightmappedGeneric_DX6 { $alphatest 1 $detail old/gone }\r\n"
                           "}\r\n";

static void
write_game (void)
{
  GBytes *texture = test_keep (test_build_vtf ((WgVtfPlan){ 2, 0, 4, 4 }));

  test_take ("mod/pak01_dir.vpk",
             wg_vpk_build (2, TEST_FILES ({ "materials/brick/wall.vtf", texture }), NULL));
  test_write_text ("mod/materials/brick/wall.vmt", wall);
}

static WgInspection *
inspect (const char *path)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  return wg_node_inspect (wg_document_open (document, path), WG_INSPECT_ALL);
}

static void
check_links (const char *path, guint character_bytes)
{
  g_autoptr (WgInspection) inspection = inspect (path);
  const WgTextContent *content = wg_inspection_get_text (inspection);
  const WgTextLink *link = &g_array_index (content->links, WgTextLink, 0);
  g_autofree char *linked = g_strndup (content->text + link->start, link->end - link->start);
  g_autoptr (GPtrArray) problems = wg_problems_list (inspection->problems);

  g_assert_cmpuint (content->links->len, ==, 1);
  g_assert_cmpstr (linked, ==, "Brick\\Wall.vtf");
  test_assert_contains (link->address->file, "pak01_dir.vpk/materials/brick/wall.vtf");
  g_assert_cmpuint (problems->len, ==, 1);
  test_assert_contains (((WgProblem *) problems->pdata[0])->message,
                        "Line 6: materials/brick/gone.vtf was not found");

  const WgField *colour = wg_field_find_child (inspection->fields, "$color");
  g_assert_cmpuint (colour->location.offset - content->bytes.offset, ==,
                    character_bytes == 1
                        ? (gsize) (strstr (wall, "$color") - wall)
                        : 2 * (gsize) g_utf8_strlen (wall, strstr (wall, "$color") - wall));
  g_assert_cmpuint (colour->location.size, ==, character_bytes * strlen ("$color [1 .5 1]"));
}

static void
test_links (void)
{
  gsize size;
  char *wide = g_convert (wall, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  write_game ();
  check_links (test_path ("mod/materials/brick/wall.vmt"), 1);
  check_links (test_take ("mod/materials/wide.VMT", g_bytes_new_take (wide, size)), 2);

  JsonObject *json =
      test_expect (0, test_run_line (NULL, "list @mod/materials/wide.VMT --json"))->json;
  g_assert_cmpstr (json_object_get_string_member (json, "shader"), ==, "LightmappedGeneric");
  g_assert_cmpstr (json_object_get_string_member (json, "blend"), ==, "translucent");
  test_assert_contains (json_object_get_string_member (
                            test_json_find (json, "uses", "parameter", "$BaseTexture"), "file"),
                        "wall.vtf");
}

static WgVmt *
load (const char *text, GError **error)
{
  g_autoptr (WgSearchPath) search = wg_search_path_new ();

  wg_search_path_add (search, test_path ("mod"));
  return wg_vmt_load (test_write_text ("mod/materials/a.vmt", text), search, NULL, error);
}

static void
test_patches (void)
{
  write_game ();

  g_autoptr (WgVmt) vmt = load ("Patch { include \"MATERIALS\\brick/wall.vmt\" "
                                "replace { $envmap maps/c0 } insert { $additive 1 } }",
                                NULL);
  g_assert_cmpstr (vmt->shader, ==, "LightmappedGeneric");
  g_assert_cmpstr (wg_vmt_get (vmt, "$basetexture"), ==, "Brick\\Wall.vtf");
  g_assert_cmpstr (wg_vmt_get (vmt, "$ENVMAP"), ==, "maps/c0");
  g_assert_null (wg_vmt_get (vmt, "$detail"));
  g_assert_true (vmt->blend == WG_VMT_ADDITIVE && vmt->is_two_sided);

  g_autoptr (GError) endless = NULL, missing = NULL;
  g_assert_null (load ("patch { include materials/a.vmt }", &endless));
  g_assert_error (endless, WG_ERROR, WG_ERROR_LIMIT);
  g_assert_null (load ("patch { include materials/gone.vmt }", &missing));
  test_assert_contains (missing->message, "materials/gone.vmt");
}

/* The games put up with slips, so they are warnings, and the text is shown whatever is wrong. */
static void
test_slips (void)
{
  g_autofree char *braces = g_strnfill (WG_MAX_KEY_VALUE_DEPTH + 1, '{');

  test_write_text ("open.vmt", "Unlit\n{\n$nocull 1\n");
  test_assert_contains (test_expect (0, test_run_line (NULL, "list @open.vmt"))->err,
                        "Line 1: This block is never closed");

  g_autoptr (WgInspection) deep = inspect (test_write_text ("deep.vmt", braces));
  g_assert_cmpuint (wg_problems_count (deep->problems, WG_SEVERITY_PROBLEM), ==, 1);
  g_assert_cmpstr (wg_inspection_get_text (deep)->text, ==, braces);
}

static void
test_text_files (void)
{
  static const char *const names[] = { "scripts/a.shader", "autoexec.CFG", "a.ini", "readme.txt",
                                       "scripts/a.unheard_of" };
  GBytes *text = test_string ("one\r\ntwo");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const char *archive = test_take ("a.pak", wg_pak_build (TEST_FILES ({ names[i], text })));
      g_autofree char *path = g_build_filename (archive, names[i], NULL);
      g_autoptr (WgInspection) inspection = inspect (path);

      g_assert_cmpstr (wg_inspection_get_text (inspection)->text, ==, "one\r\ntwo");
      g_assert_cmpint (wg_field_get_child (inspection->fields, 0)->state, ==, WG_FIELD_STORED);
      g_assert_cmpuint (wg_problems_count (inspection->problems, WG_SEVERITY_PROBLEM), ==, 0);
    }

  test_write ("a.cfg", text);
  g_assert_cmpint (json_object_get_int_member (
                       test_expect (0, test_run_line (NULL, "list @a.cfg --json"))->json, "lines"),
                   ==, 2);
  test_expect (0, test_run_line (NULL, "export @a.cfg -o @copy.cfg"));
  g_assert_true (g_bytes_equal (test_keep (test_read (test_path ("copy.cfg"))), text));

  g_autoptr (WgInspection) binary = inspect (test_take ("b.cfg", g_bytes_new ("\1\0\0\0\2", 5)));
  g_assert_null (wg_inspection_get_text (binary));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/materials/links", test_links);
  g_test_add_func ("/materials/patches", test_patches);
  g_test_add_func ("/materials/slips", test_slips);
  g_test_add_func ("/materials/text-files", test_text_files);
  return g_test_run ();
}
