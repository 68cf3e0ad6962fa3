/* Archives as folders in every command. */
#include "base/wg-limits.h"
#include "image/png/wg-png.h"
#include "sample/wg-uz-builder.h"
#include "support/test-archives.h"
#include "support/test-cli.h"
#include "support/test-maps.h"

#include <glib/gstdio.h>

static const TestRun *
run (int status, const char *line)
{
  g_test_message ("%s", line);
  return test_expect (status, test_run_line (&(TestConfines){ NULL }, line));
}

static gint64
get_int (const TestRun *result, const char *key)
{
  return json_object_get_int_member (result->json, key);
}

static void
assert_file (const char *relative, GBytes *expected)
{
  g_assert_true (g_bytes_equal (test_keep (test_read (test_path (relative))), expected));
}

static GBytes *
make_png (void)
{
  g_autoptr (WgImage) image = test_pattern (5, 3);

  return test_keep (wg_png_encode (image));
}

static void
test_every_format (gconstpointer kind)
{
  GBytes *text = test_filler (3000, 1), *png = make_png ();
  const char *archive =
      test_write_archive (kind, "", TEST_FILES ({ "z.bin", text }, { "Pic.png", png }));
  g_autofree char *picture = g_build_filename (archive, "PIC.PNG", NULL);
  const TestRun *list = test_expect (0, test_run ("list", archive, "--json"));
  JsonObject *first =
      json_array_get_object_element (json_object_get_array_member (list->json, "entries"), 0);

  g_assert_cmpstr (json_object_get_string_member (list->json, "format"), ==, "archive");
  g_assert_cmpuint (test_json_count (list->json, "entries"), ==, 2);
  g_assert_cmpstr (json_object_get_string_member (first, "name"), ==, "z.bin");
  g_assert_cmpint (json_object_get_int_member (first, "size"), ==, 3000);
  test_assert_contains (test_expect (0, test_run ("list", archive))->text, " 3000  z.bin\n");
  g_assert_nonnull (test_json_find (test_expect (0, test_run ("show", archive, "--json"))->json,
                                    "fields", "name", "Pic.png"));
  g_assert_cmpint (get_int (test_expect (0, test_run ("check", archive, "--json")), "file_count"),
                   ==, 2);

  g_assert_true (g_bytes_equal (
      test_expect (0, test_run ("export", picture, "--as", "raw", "-o", "-"))->out, png));
  g_assert_true (g_bytes_equal (
      test_expect (0, test_run ("export", archive, "Z.bin", "--as", "raw", "-o", "-"))->out, text));
  g_assert_cmpint (get_int (test_expect (0, test_run ("export", archive, "--as", "raw", "-o",
                                                      test_path ("out"), "--json")),
                            "written"),
                   ==, 2);
  assert_file ("out/z.bin", text);
  assert_file ("out/Pic.png", png);
  g_assert_cmpint (get_int (test_expect (0, test_run ("export", archive, "-o",
                                                      test_path ("pictures"), "--json")),
                            "written"),
                   ==, 1);
}

static void
test_pakfile (void)
{
  GBytes *png = make_png (), *text = test_string ("hello");
  g_auto (WgBspPlan) plan = { "VBSP", 20, .pack = TRUE };

  plan.lumps[40] =
      wg_zip_build (TEST_FILES ({ "materials/a.png", png, 14 }, { "PAKFILE", text }), FALSE);
  test_take ("m.bsp", wg_bsp_build (&plan));
  test_write ("a.png", png);

  GBytes *loose = run (0, "export @a.png --as rgba -o -")->out;
  g_assert_true (
      g_bytes_equal (run (0, "export @m.bsp/Materials/A.png --as rgba -o -")->out, loose));
  g_assert_true (
      g_bytes_equal (run (0, "export @m.bsp materials/a.png --as rgba -o -")->out, loose));
  g_assert_true (g_bytes_equal (run (0, "render @m.bsp/materials/a.png --backend cpu -o -")->out,
                                run (0, "render @a.png --backend cpu -o -")->out));
  g_assert_true (
      g_bytes_equal (run (0, "export @m.bsp PAKFILE --as raw -o -")->out, plan.lumps[40]));
  g_assert_cmpstr (run (0, "export @m.bsp PAKFILE:1 --as raw -o -")->text, ==, "hello");
  run (0, "check @m.bsp");
  run (0, "export @m.bsp -o @pictures");
  g_assert_true (
      g_file_test (test_path ("pictures/m/PAKFILE/materials/a.png"), G_FILE_TEST_EXISTS));
  g_assert_no_errno (g_mkdir (test_path ("out"), 0700));
  run (0, "export @m.bsp --as raw -o @out");
  assert_file ("out/materials/a.png", png);
}

static void
test_nested_output (void)
{
  GBytes *text = test_string ("deep");
  GBytes *pak = test_keep (wg_pak_build (TEST_FILES ({ "x/y/a.txt", text }, { "b.txt", text })));
  g_autofree char *folder = g_strconcat (test_path ("opened"), "/", NULL);

  test_write_archive ("deflate", "", TEST_FILES ({ "id1/pak0.pak", pak }));
  run (0, "export @a.zip/id1/pak0.pak --as raw -o @whole");
  assert_file ("whole", pak);
  test_expect (0,
               test_run ("export", test_path ("a.zip/id1/pak0.pak"), "--as", "raw", "-o", folder));
  assert_file ("opened/x/y/a.txt", text);
  run (0, "export @a.zip --as raw -o @all");
  assert_file ("all/id1/pak0.pak", pak);
  g_assert_cmpint (
      get_int (run (0, "export @a.zip/id1/pak0.pak/X --as raw -o @part --json"), "written"), ==, 1);
  assert_file ("part/y/a.txt", text);
  g_assert_cmpuint (test_json_count (run (0, "list @a.zip/id1/pak0.pak/x --json")->json, "entries"),
                    ==, 1);
  test_assert_contains (run (2, "export @a.zip --as raw -o -")->err, "Many files need a folder");
  test_assert_contains (run (2, "export @a.zip/id1/pak0.pak --as raw -o @a.zip")->err,
                        "never changes");
}

static void
test_keeps_work (void)
{
  GBytes *large = test_filler (9 * WG_MIB, 1);

  test_write_archive ("pak", "", TEST_FILES ({ "a", test_string ("1") }, { "b", large }));
  test_write_text ("out/a", "mine");
  g_assert_cmpuint (
      test_json_count (run (1, "export @a.pak --as raw -o @out --json")->json, "left_alone"), ==,
      1);
  assert_file ("out/a", test_string ("mine"));
  assert_file ("out/b", large);

  test_write_archive ("pak", "", TEST_FILES ({ "b", test_string ("2") }));
  run (0, "export @a.pak --as raw -o @out");
  assert_file ("out/b", test_string ("2"));
}

static void
test_names_stay_inside (void)
{
  g_autofree char *long_name = g_strnfill (300, 'n');
  GBytes *data = test_string ("x");

  test_write_archive ("zip", "",
                      TEST_FILES ({ "../../up", data }, { "..\\back", data },
                                  { test_path ("rooted"), data }, { "C:\\drive", data },
                                  { "a\x1B[2J\xE9", data }, { long_name, data },
                                  { ".waterglass-files", data }, { "twin", data }, { "TWIN", data },
                                  { "twin/inner", data }, { "One/a", data }, { "one/b", data }));
  g_assert_cmpint (get_int (run (0, "export @a.zip --as raw -o @deep/er/out --json"), "written"),
                   ==, 12);
  g_assert_false (g_file_test (test_path ("rooted"), G_FILE_TEST_EXISTS));
  g_assert_cmpuint (test_measure_folder (test_path ("deep")), ==,
                    test_measure_folder (test_path ("deep/er/out")));
  assert_file ("deep/er/out/%2E%2E/%2E%2E/up", data);
  assert_file ("deep/er/out/%2Ewaterglass-files", data);
  assert_file ("deep/er/out/a%1B[2J\xE9", data);
  assert_file ("deep/er/out/One/a", data);
  assert_file ("deep/er/out/one/b", data);
  g_assert_null (strchr (run (0, "list @a.zip")->text, '\x1B'));
  g_assert_nonnull (
      test_json_find (run (0, "list @a.zip --json")->json, "entries", "name", "a\x1B[2Jé"));
}

static void
test_map_finds_its_files (void)
{
  g_auto (WgBspPlan) plan = { "rBSP", 51, .separate = TRUE,
                              .lumps = { test_text ("{\"a\" \"own\"}"), [24] = test_pack (
                                                                            "s", "01* env") } };

  test_write_archive (
      "lzham", "vpk",
      TEST_FILES ({ "maps/m.bsp", test_keep (wg_bsp_build (&plan)) },
                  { "Maps/M.bsp.0000.bsp_lump", plan.lumps[0] },
                  { "maps/m.bsp.0018.bsp_lump", plan.lumps[24] },
                  { "maps/m_env.ent", test_string ("ENTITIES01\n{\"a\" \"beside\"}") }));

  const char *csv =
      run (0, "records @vpk/englishclient_a.bsp.pak000_dir.vpk/maps/m.bsp ENTITIES --csv -")->text;
  test_assert_contains (csv, "own");
  test_assert_contains (csv, "beside");
  g_assert_cmpint (get_int (run (0, "check @vpk --json"), "file_count"), ==, 2);
}

static void
assert_borrows (const char *arguments, guint8 red)
{
  g_autofree char *line = g_strconcat ("export ", arguments, " Borrower --as rgba -o -", NULL);

  g_assert_cmpuint ((guint8) run (0, line)->text[0], ==, red);
}

static GBytes *
make_lender (guint8 red)
{
  return test_keep (test_build_lender (WG_OPAQUE | red));
}

static void
test_imports (void)
{
  GBytes *own = test_keep (test_build_borrower ("Own.Shared")),
         *stock = test_keep (test_build_borrower ("Stock.Shared"));
  GBytes *umod =
      test_keep (wg_umod_build (TEST_FILES ({ "Maps\\A.unr", own }, { "Maps\\B.unr", stock })));
  const WgPackedFile *files =
      TEST_FILES ({ "Maps/A.unr", own }, { "Maps/B.unr", stock },
                  { "Textures/Own.utx", make_lender (1) }, { "x.umod", umod });

  test_write ("Game/Textures/Stock.utx", make_lender (2));
  test_write ("Game/Textures/Own.utx", make_lender (3));
  test_write_archive ("deflate", "Game", files);
  test_write_archive ("deflate", "Elsewhere", files);
  assert_borrows ("@Game/a.zip/Maps/A.unr", 1);
  assert_borrows ("@Game/a.zip/Maps/B.unr", 2);
  assert_borrows ("@Game/a.zip/x.umod/Maps/A.unr", 1);
  assert_borrows ("@Game/a.zip/x.umod/Maps/B.unr", 2);
  assert_borrows ("@Elsewhere/a.zip/Maps/A.unr", 1);
  assert_borrows ("--root @Game @Elsewhere/a.zip/Maps/A.unr", 1);
  assert_borrows ("--root @Game @Elsewhere/a.zip/Maps/B.unr", 2);
}

static void
test_downloads (void)
{
  GBytes *map = test_keep (test_build_borrower ("Art.Shared"));

  test_take ("web/Map.unr.uz", wg_uz_build (1234, "Map.unr", map));
  test_take ("web/art.utx.uz", wg_uz_build (5678, "Art.utx", make_lender (4)));
  g_assert_true (g_bytes_equal (run (0, "export @web/Map.unr.uz --as raw -o -")->out, map));
  g_assert_cmpstr (
      json_object_get_string_member (run (0, "list @web/Map.unr.uz --json")->json, "format"), ==,
      "unreal");
  assert_borrows ("@web/Map.unr.uz", 4);
  g_assert_cmpint (get_int (run (0, "check @web --json"), "file_count"), ==, 2);
}

static void
test_cache (void)
{
  static const char *const forms[][2] = {
    { "UTF-8", "[Cache]\n01AB=Art.utx\n02CD=Map.unr\n03EF=Gone.utx\n" },
    { "UTF-8", "\uFEFF; mine\r\n[Other]\r\n01AB=No.utx\r\n [CACHE] \r\n01ab = Art.utx "
               "\r\n\r\n02CD\t=Map.unr" },
    { "UTF-8", "[Cache]\n01AB=\"Art.utx\"\n02CD=Map.unr ; kept\n03EF=\n" },
    { "UTF-16LE", "\uFEFF[Cache]\r\n01AB=Art.utx\r\n02CD=Map.unr\r\n" },
    { "UTF-16BE", "[Cache]\r01AB=Art.utx\r02CD=Map.unr\r" },
  };
  GBytes *map = test_keep (test_build_borrower ("Art.Shared"));

  test_write ("Game/Cache/01AB.uxx", make_lender (5));
  test_write ("Game/Cache/02CD.uxx", map);
  test_write ("Game/Maps/Own.unr", map);
  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      gsize size;
      char *text = g_convert (forms[i][1], -1, forms[i][0], "UTF-8", NULL, &size, NULL);

      test_take ("Game/Cache/cache.ini", g_bytes_new_take (text, size));
      const TestRun *list = run (0, "list @Game/Cache/cache.ini --json");
      g_assert_cmpuint (test_json_count (list->json, "entries"), ==, 2);
      g_assert_cmpint (strstr (list->err, "Gone.utx is left out") != NULL, ==, i == 0);
      assert_borrows ("@Game/Cache/02CD.uxx", 5);
    }
  assert_borrows ("@Game/Cache/map.unr", 5);
  assert_borrows ("@Game/Maps/Own.unr", 5);
  g_assert_cmpint (get_int (run (0, "check @Game/Cache --json"), "file_count"), ==, 2);
  run (0, "export @Game/Cache -o @pictures");
  g_assert_true (g_file_test (test_path ("pictures/Map/Borrower.png"), G_FILE_TEST_EXISTS));
  run (0, "export @Game/Cache/cache.ini --as raw -o @out");
  assert_file ("out/Map.unr", map);
}

static void
test_foreign_files (void)
{
  test_write_archive ("vpk1", "game",
                      TEST_FILES ({ "a.wav", make_png () }, { "b.xyz", test_string ("?") }));
  test_write_text ("game/resources.pak", "of a browser");
  test_write_text ("game/doom.wad", "IWAD");
  test_take ("game/letter.odt", wg_zip_build (TEST_FILES ({ "a.png", make_png () }), FALSE));
  g_assert_cmpint (get_int (run (0, "check @game --json"), "file_count"), ==, 2);
  run (0, "show @game/a_dir.vpk/b.xyz");
  test_assert_contains (run (2, "list @game/a_dir.vpk/b.xyz")->err,
                        "no format that Waterglass reads");
  test_assert_contains (run (2, "list @game/a_000.vpk")->err, "_dir.vpk");
  run (0, "list @game/letter.odt");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (const char *const *kind = test_archive_kinds; *kind != NULL; kind++)
    {
      g_autofree char *name = g_strconcat ("/archive-commands/format/", *kind, NULL);
      g_test_add_data_func (name, *kind, test_every_format);
    }
  g_test_add_func ("/archive-commands/pakfile", test_pakfile);
  g_test_add_func ("/archive-commands/nested-output", test_nested_output);
  g_test_add_func ("/archive-commands/keeps-work", test_keeps_work);
  g_test_add_func ("/archive-commands/names-stay-inside", test_names_stay_inside);
  g_test_add_func ("/archive-commands/map-finds-its-files", test_map_finds_its_files);
  g_test_add_func ("/archive-commands/imports", test_imports);
  g_test_add_func ("/archive-commands/downloads", test_downloads);
  g_test_add_func ("/archive-commands/cache", test_cache);
  g_test_add_func ("/archive-commands/foreign-files", test_foreign_files);
  return g_test_run ();
}
