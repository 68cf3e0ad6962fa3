/* The order in which each engine's games search their folders and archives. */
#include "base/wg-path.h"
#include "files/search/wg-search-order.h"
#include "support/test-archives.h"
#include "support/test-files.h"

#include <stdio.h>

static void
write_archive (const char *relative, const char *name)
{
  const WgPackedFile *files = TEST_FILES ({ name, test_string ("data") });

  test_take (relative, wg_path_has_extension (relative, "vpk")   ? wg_vpk_build (2, files, NULL)
                       : wg_path_has_extension (relative, "wad") ? wg_wad_build (3, files)
                                                                 : wg_zip_build (files, FALSE));
}

/* Checks that each of `paths` is found in turn, as the file before it is removed. */
static void
check_order (WgGameEngine engine, const char *map, const char *name, const char *const *paths)
{
  for (const char *const *path = paths;; path++)
    {
      g_autoptr (WgSearchPath) search = wg_search_order_make (engine, test_path (map), NULL);
      g_autofree char *found = wg_search_path_find (search, name);

      if (*path == NULL)
        {
          g_assert_null (found);
          return;
        }
      test_assert_contains (found, *path);
      g_assert_no_errno (remove (test_path (*path)));
    }
}

static void
test_quake3 (void)
{
  static const char *const paths[] = { "Q3/mod/pak2.pk3",    "Q3/mod/pak10.pk3",
                                       "Q3/mod/textures/a",  "Q3/baseq3/ZZ.PK3",
                                       "Q3/baseq3/pak0.pk3", NULL };

  for (const char *const *path = paths; *path != NULL; path++)
    write_archive (*path, "Textures/A");
  test_write_text ("Q3/mod/maps/a.bsp", "");
  check_order (WG_ENGINE_QUAKE3, "Q3/mod/maps/a.bsp", "textures\\a", paths);
}

static void
test_source_engine (void)
{
  static const char *const paths[] = { "steamapps/common/Game/mod/custom/mine/materials/a",
                                       "steamapps/common/Game/mod/custom/theirs.vpk",
                                       "steamapps/common/Game/mod/art_dir.vpk",
                                       "steamapps/common/Game/mod/materials/a",
                                       "steamapps/common/Game/base/pak01_dir.vpk",
                                       "second/steamapps/common/Other/shared/art.vpk",
                                       NULL };
  g_autofree char *libraries =
      g_strdup_printf ("libraryfolders { 1 { path \"%s\" } }", test_path ("second"));

  for (const char *const *path = paths; *path != NULL; path++)
    write_archive (*path, "materials/a");
  write_archive ("steamapps/common/Game/tools/pak01_dir.vpk", "materials/a");
  test_write_text ("steamapps/libraryfolders.vdf", libraries);
  test_write_text ("second/steamapps/appmanifest_7.acf", "AppState { installdir Other }");
  test_write_text ("steamapps/common/Game/mod/maps/a.bsp", "");
  test_write_text ("steamapps/common/Game/mod/GameInfo.txt",
                   "\xEF\xBB\xBF\"GameInfo\"\r\n{ FileSystem { SearchPaths {\r\n"
                   "  game+mod mod/custom/* // add-ons\r\n"
                   "  platform tools\r\n"
                   "  game tools [$X360]\r\n"
                   "  GAME \"|all_source_engine_paths|MOD\\art.vpk\"\r\n"
                   "  mod+game |gameinfo_path|.\r\n"
                   "  game base\r\n"
                   "  game |appid_7|shared/art.vpk\r\n"
                   "} } }");
  check_order (WG_ENGINE_SOURCE, "steamapps/common/Game/mod/maps/a.bsp", "materials/a", paths);
}

static void
test_without_game_info (void)
{
  static const char *const paths[] = { "Game/mod/art_dir.vpk", "Game/hl2/more_dir.vpk", NULL };

  for (const char *const *path = paths; *path != NULL; path++)
    write_archive (*path, "materials/a");
  test_write_text ("Game/mod/maps/a.bsp", "");
  check_order (WG_ENGINE_SOURCE, "Game/mod/maps/a.bsp", "materials/a", paths);
}

static void
test_respawn (void)
{
  static const char *const paths[] = { "vpk/englishclient_mp_common.bsp.pak000_dir.vpk", NULL };

  write_archive (paths[0], "materials/a");
  write_archive ("vpk/englishclient_mp_other.bsp.pak000_dir.vpk", "materials/a");
  write_archive ("vpk/englishclient_mp_a.bsp.pak000_dir.vpk", "maps/mp_a.bsp");
  check_order (WG_ENGINE_SOURCE, "vpk/englishclient_mp_a.bsp.pak000_dir.vpk/maps/mp_a.bsp",
               "materials/a", paths);
}

static void
test_goldsrc (void)
{
  write_archive ("HL/valve/Named.wad", "wall");
  write_archive ("HL/mod/any.wad", "wall");
  write_archive ("HL/parent/lent.wad", "floor");
  test_write_text ("HL/mod/liblist.gam",
                   "// A mod\r\ngame \"Mine\"\r\nfallback_dir \"parent\"\r\n");

  g_autoptr (WgSearchPath) game =
      wg_search_order_make (WG_ENGINE_GOLDSRC, test_write_text ("HL/mod/maps/a.bsp", ""), NULL);
  g_autoptr (WgSearchPath) wads =
      wg_search_order_make_for_wads (game, "\\sierra\\gone.wad;c:\\hl\\named.wad;");
  g_autofree char *wall = wg_search_path_find (wads, "WALL"),
                  *lent = wg_search_path_find (wads, "floor"),
                  *where = wg_search_path_describe (wads);

  test_assert_contains (wall, "valve/Named.wad");
  test_assert_contains (lent, "parent/lent.wad");
  test_assert_contains (where, "could not find gone.wad");
}

static void
test_names_stay_inside (void)
{
  g_autoptr (WgSearchPath) search = wg_search_path_new ();

  test_write_text ("private", "");
  test_write_text ("game/a", "");
  wg_search_path_add (search, test_path ("game"));
  g_assert_null (wg_search_path_find (search, "../private"));
  g_assert_null (wg_search_path_find (search, "a\\..\\..\\private"));
  g_assert_null (wg_search_path_find (search, test_path ("private")));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/search-order/quake3", test_quake3);
  g_test_add_func ("/search-order/source", test_source_engine);
  g_test_add_func ("/search-order/without-game-info", test_without_game_info);
  g_test_add_func ("/search-order/respawn", test_respawn);
  g_test_add_func ("/search-order/goldsrc", test_goldsrc);
  g_test_add_func ("/search-order/names-stay-inside", test_names_stay_inside);
  return g_test_run ();
}
