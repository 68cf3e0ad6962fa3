/* What the commands must never replace, and names that must not lie about their content. */
#include "base/output/wg-output-record.h"
#include "sample/wg-baths.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "support/test-sync.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define PACKAGE "@Game/Textures/Pkg.utx "

static const TestRun *
run (int status, const char *line)
{
  g_test_message ("%s", line);
  return test_expect (status, test_run_line (&(TestConfines){ NULL }, line));
}

static const char *
read_text (const char *relative)
{
  char *text;

  g_assert_true (g_file_get_contents (test_path (relative), &text, NULL, NULL));
  g_test_queue_free (text);
  return text;
}

static gboolean
exists (const char *relative)
{
  return g_file_test (test_path (relative), G_FILE_TEST_EXISTS);
}

static void
write_game (void)
{
  test_take ("Game/Textures/Pkg.utx", test_build_package (69));
}

static void
test_input_stays (void)
{
  g_autoptr (GBytes) png = test_noise_png (4, 4, 1);

  test_take ("art/wall.dds", test_build_dds (2, FALSE, 2, WG_CODEC_BC1));
  test_write ("art/wall.png", png);
  for (int i = 0; i < 2; i++)
    {
      test_assert_contains (run (1, "export @art -o @art --overwrite")->err, "wall.png");

      g_autoptr (GBytes) after = test_read (test_path ("art/wall.png"));
      g_assert_true (g_bytes_equal (after, png));
    }
  g_assert_false (exists ("art/wall%25~2.png"));
}

static void
test_repainted_file_stays (void)
{
  write_game ();
  run (0, "export @Game -o @out");
  run (0, "export @Game --true-colour -o @out");
  test_write_text ("out/Pkg/Grate.png", "repainted");

  const TestRun *second = run (1, "export @Game -o @out --json");
  test_assert_contains (second->err, "Grate.png");
  g_assert_cmpint (json_object_get_int_member (second->json, "written"), ==, 1);
  g_assert_cmpuint (test_json_count (second->json, "left_alone"), ==, 1);
  g_assert_cmpstr (read_text ("out/Pkg/Grate.png"), ==, "repainted");

  g_assert_no_errno (g_chmod (test_path ("out/Pkg/Grate.png"), 0444));
  test_assert_contains (run (1, "export @Game -o @out --overwrite")->err, "read-only");
  g_assert_no_errno (g_chmod (test_path ("out/Pkg/Grate.png"), 0644));
  run (0, "export @Game -o @out --overwrite");
  test_assert_contains (read_text ("out/Pkg/Grate.png"), "PNG");
}

static void
test_record_version_1 (void)
{
  g_autoptr (GBytes) record =
      test_read (g_test_get_filename (G_TEST_DIST, "tests/commands/files-version-1.txt", NULL));

  write_game ();
  test_write ("out/" WG_OUTPUT_RECORD_NAME, record);
  test_write_text ("out/Pkg/Grate.png", "abc");
  test_write_text ("out/Pkg/Wall/Brick.png", "abc");
  run (0, "export @Game -o @out");

  test_write_text ("later/" WG_OUTPUT_RECORD_NAME, "waterglass-files 2\n");
  run (0, "export @Game -o @later");
  g_assert_cmpstr (read_text ("later/" WG_OUTPUT_RECORD_NAME), ==, "waterglass-files 2\n");
}

static void
test_own_output_is_no_input (void)
{
  test_take ("Game/Wall.png", test_noise_png (4, 4, 1));
  run (0, "export @Game --flat -o @Game/originals");
  test_take ("Game/Wall.png", test_noise_png (8, 8, 2));
  run (0, "export @Game --flat -o @Game/originals");

  g_autoptr (WgImage) image = test_load_png (test_path ("Game/originals/Wall.png"));
  g_assert_cmpint (image->width, ==, 8);
  g_assert_false (exists ("Game/originals/Wall%~2.png"));

  const TestRun *other = run (0, "export @Game --flat -o @elsewhere --json");
  g_assert_cmpint (json_object_get_int_member (other->json, "written"), ==, 1);
  const TestRun *asked = run (0, "export @Game/originals --as rgba -o @raw --json");
  g_assert_cmpint (json_object_get_int_member (asked->json, "written"), ==, 1);
}

static void
test_game_files_stay (void)
{
  static const char *const files[] = { "maps/a_env.ent", "Game/System/Game.ini",
                                       "Game/Textures/Pkg/A/B/C/Brick.dds", "locked.bin" };

  write_game ();
  test_take ("maps/a.bsp", test_build_map ((WgBspPlan){ "rBSP", 51 }));
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *line =
          g_strconcat ("export " PACKAGE "Grate --as raw --overwrite -o @", files[i], NULL);
      gboolean is_locked = g_str_has_prefix (files[i], "locked");

      g_assert_no_errno (g_chmod (test_write_text (files[i], "mine"), is_locked ? 0444 : 0644));
      test_assert_contains (run (2, line)->err, is_locked ? "read-only" : "game’s file");
      g_assert_cmpstr (read_text (files[i]), ==, "mine");
    }

  /* The user's own earlier output is neither. */
  for (int i = 0; i < 2; i++)
    {
      run (0, "export @Game Pkg.Grate -o @Game/Textures/grate.png");
      run (0, "export @maps/a.bsp 0 --as raw -o @maps/copy.ent");
    }

  test_take ("host/textures/noise.png", test_noise_png (4, 4, 1));
  test_write_world ("{'Type': 'cube', 'Texture': 'noise'}");
  run (2, "render @host/worlds/scene.json --backend cpu -o @host/textures/noise.png");
}

static void
test_links_are_written_through (void)
{
  write_game ();
  test_write_text ("kept/a.png", "old");
  g_assert_no_errno (symlink ("kept/a.png", test_path ("a.png")));
  run (0, "export " PACKAGE "Grate -o @a.png");
  g_assert_true (g_file_test (test_path ("a.png"), G_FILE_TEST_IS_SYMLINK));
  test_assert_contains (read_text ("kept/a.png"), "PNG");

  g_assert_no_errno (symlink ("Game/Textures/Pkg.utx", test_path ("b.png")));
  test_take ("Other.utx", test_build_package (69));
  run (2, "export @Other.utx Grate -o @b.png");
}

static void
test_extension_chooses (void)
{
  write_game ();
  test_take ("Game/Maps/Baths.unr", wg_baths_build_in_patterns (69));
  test_assert_contains (run (2, "export " PACKAGE "Grate -o @x.tga")->err, ".png");
  run (2, "export " PACKAGE "Grate --as png -o @x.pcx");
  run (2, "export @Game/Maps/Baths.unr --as obj -o @x.png");
  run (2, "render " PACKAGE "Grate -o @x.jpg");
  g_assert_false (exists ("x.tga") || exists ("x.pcx") || exists ("x.png") || exists ("x.jpg"));

  run (0, "export " PACKAGE "Grate -o @x.RGBA");
  g_autoptr (GBytes) rgba = test_read (test_path ("x.RGBA"));
  g_assert_cmpuint (g_bytes_get_size (rgba), ==, 8L * 4 * 4);
  run (0, "export " PACKAGE "Grate --as indices -o @x.tga");
  run (0, "export @Game/Maps/Baths.unr -o @x.obj");
  test_assert_contains (read_text ("x.obj"), "mtllib x.mtl");
  run (0, "export @Game -o @version-1.2");
  g_assert_true (exists ("version-1.2/Pkg/Grate.png"));
}

static void
test_side_files_are_distinct (void)
{
  test_take ("Game/Maps/Baths.unr", wg_baths_build_in_patterns (69));
  run (0, "export @Game/Maps/Baths.unr -o @лицо.obj");
  run (0, "export @Game/Maps/Baths.unr -o @база.obj");
  test_assert_contains (read_text ("лицо.obj"), "mtllib лицо.mtl");
  test_assert_contains (read_text ("база.mtl"), "база_textures/");

  test_write_text ("база.mtl", "mine");
  test_assert_contains (run (1, "export @Game/Maps/Baths.unr -o @база.obj")->err, "база.mtl");
  g_assert_cmpstr (read_text ("база.mtl"), ==, "mine");
}

static void
test_uv_table_has_no_formula (void)
{
  g_autofree char *before = g_get_current_dir ();

  test_take ("=1+1.unr", wg_baths_build_in_patterns (69));
  g_assert_no_errno (g_chdir (test_path ("")));
  test_assert_contains (run (0, "surfaces =1+1.unr --uvs -")->text, "\n'=1+1.unr\t");
  g_assert_no_errno (g_chdir (before));
}

static void
test_join_spares_own_files (void)
{
  const char *address;

  test_take ("host/textures/noise.png", test_noise_png (64, 64, 1));
  test_write_world ("{'Type': 'cube', 'Texture': 'noise'}");
  GSubprocess *host = test_start_host (&(TestConfines){ NULL }, "127.0.0.1:0", &address);
  g_autofree char *join = g_strdup_printf ("join %s --once --into @peer", address),
                  *forced = g_strconcat (join, " --overwrite", NULL),
                  *small = g_strdup_printf ("join %s --once --max-size 1 --into @full", address);

  test_write_text ("peer/world.json", "mine");
  test_assert_contains (run (1, join)->err, "world.json");
  g_assert_cmpstr (read_text ("peer/world.json"), ==, "mine");
  run (0, forced);
  run (0, join);

  test_write_zeros ("full/received/mine.obj", 1040000);
  test_assert_contains (run (0, small)->err, "was not kept");
  g_assert_true (exists ("full/received/mine.obj"));

  g_subprocess_send_signal (host, SIGINT);
  test_expect (0, test_finish (host));
}

static void
test_scene_keeps_its_original (void)
{
  const char *path = test_write_world ("{'Type': 'cube'} // , {'Type': 'cone'}\n");
  const char *before = read_text ("host/worlds/scene.json");
  g_autoptr (WgScene) scene = test_open_scene (NULL);
  g_autofree char *original = NULL;

  g_assert_true (wg_scene_save (scene, path, &original, NULL));
  g_assert_cmpstr (original, ==, test_path ("host/worlds/scene.json.orig"));
  g_assert_cmpstr (read_text ("host/worlds/scene.json.orig"), ==, before);
  g_assert_null (strstr (read_text ("host/worlds/scene.json"), "//"));
  g_assert_true (wg_scene_save (scene, path, NULL, NULL));
  g_assert_false (exists ("host/worlds/scene.json.2.orig"));
}

static void
test_scene_in_a_code_page (void)
{
  test_write_world ("\n{'Type': 'cube', 'Name': '\xCA\xF3\xE1'}");
  test_assert_contains (run (2, "list @host/worlds/scene.json")->err,
                        "Line 2: The file is not Unicode");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/lost-work/input-stays", test_input_stays);
  g_test_add_func ("/lost-work/repainted-file-stays", test_repainted_file_stays);
  g_test_add_func ("/lost-work/record-version-1", test_record_version_1);
  g_test_add_func ("/lost-work/own-output-is-no-input", test_own_output_is_no_input);
  g_test_add_func ("/lost-work/game-files-stay", test_game_files_stay);
  g_test_add_func ("/lost-work/links-are-written-through", test_links_are_written_through);
  g_test_add_func ("/lost-work/extension-chooses", test_extension_chooses);
  g_test_add_func ("/lost-work/side-files-are-distinct", test_side_files_are_distinct);
  g_test_add_func ("/lost-work/uv-table-has-no-formula", test_uv_table_has_no_formula);
  g_test_add_func ("/lost-work/join-spares-own-files", test_join_spares_own_files);
  g_test_add_func ("/lost-work/scene-keeps-its-original", test_scene_keeps_its_original);
  g_test_add_func ("/lost-work/scene-in-a-code-page", test_scene_in_a_code_page);
  return g_test_run ();
}
