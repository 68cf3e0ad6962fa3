/* Which file an import means. Each lender's palette has its own red, which tells who was chosen. */
#include "base/output/wg-output.h"
#include "support/test-cli.h"
#include "support/test-files.h"
#include "unreal/textures/wg-unreal-texture.h"
#include "unreal/wg-games.h"

static void
lend (const char *relative, int red)
{
  test_take (relative, test_build_lender (WG_RGB (red, 0, 0)));
}

/* -1 if the palette is not found. */
static int
borrow_from (const char *relative, const char *import, const char *root, WgProblems *warnings)
{
  const char *path = test_take (relative, test_build_borrower (import));
  g_autoptr (WgContext) context = wg_context_new (root);
  WgGame *game = wg_games_get_for_file (context, path);
  WgUePackage *package = wg_game_get_package (game, path, NULL);
  g_autoptr (WgTexture) texture = wg_unreal_texture_open (
      game, &(WgExport){ package, wg_ue_package_find (package, "Borrower", NULL, 0) }, warnings,
      NULL);

  return texture->palette != NULL ? (int) WG_RED (texture->palette->shown[0]) : -1;
}

static int
borrow (const char *import)
{
  return borrow_from ("Game/Maps/Map.unr", import, NULL, NULL);
}

static void
test_files_that_differ_in_case (void)
{
  g_autoptr (WgProblems) warnings = wg_problems_new ();

  lend ("Game/Textures/tex.utx", 1);
  lend ("Game/Textures/Tex.utx", 2);
  g_assert_cmpint (borrow ("tex.Shared"), ==, 1);
  g_assert_cmpint (borrow ("Tex.Shared"), ==, 2);
  g_assert_cmpint (borrow_from ("Game/Maps/Map.unr", "TEX.Shared", NULL, warnings), ==, 2);

  g_autoptr (GPtrArray) list = wg_problems_list (warnings);
  test_assert_contains (((WgProblem *) list->pdata[0])->message,
                        "Tex.utx and tex.utx differ only in letter case. Tex.utx is used");
}

static void
test_any_case (void)
{
  lend ("Game/textures/SkyBox.UTX", 7);
  g_assert_cmpint (borrow ("SKYBox.sHARED"), ==, 7);
  g_assert_cmpint (borrow ("SkyBox.Lost.Group.Shared"), ==, 7);
  g_assert_cmpint (borrow ("SkyBox.Other"), ==, -1);
  g_assert_cmpint (borrow ("Sky.Shared"), ==, -1);
}

static void
test_languages (void)
{
  lend ("Game/Textures/Ad.Ita_utx", 1);
  g_assert_cmpint (borrow ("Ad.Shared"), ==, 1);
  lend ("Game/Textures/Ad.utx", 2);
  g_assert_cmpint (borrow ("Ad.Shared"), ==, 2);
  test_write_text ("Game/System/Default.ini",
                   "[Engine.Engine]\nLanguage=ita\n[Core.System]\nPaths=../Textures/*.utx\n");
  g_assert_cmpint (borrow ("Ad.Shared"), ==, 1);
}

static void
test_lone_file_and_root (void)
{
  lend ("Game/Textures/Lib.utx", 1);
  g_assert_cmpint (borrow_from ("Downloads/Map.unr", "Lib.Shared", NULL, NULL), ==, -1);
  g_assert_cmpint (borrow_from ("Downloads/Map.unr", "Lib.Shared", test_path ("Game"), NULL), ==,
                   1);
  lend ("Downloads/lib.utx", 2);
  g_assert_cmpint (borrow_from ("Downloads/Map.unr", "Lib.Shared", NULL, NULL), ==, 2);
}

static void
test_ini_as_people_save_it (void)
{
  static const char *const texts[] = {
    "[Core.System]\nPaths=../Extra Art/*.utx\nPaths=../Textures/*.utx\n",
    "[Core.System]\r\n;Paths=../Textures/*.utx\r\nLangPaths=../Textures/*.utx\r\nPaths=..\\Extra "
    "Art\\*.utx\r\nPaths=..\\Textures\\*.utx",
    "\xEF\xBB\xBF[core.system]\r\tpaths\t=\t../EXTRA ART/*.UTX \rPATHS=../Textures/*.utx\r",
    "[Other]\nPaths=../Textures/*.utx\n[ Core.System ] ; caf\xE9\nPaths[0]=\"../Extra Art/*.utx\" "
    "; mine\n",
    "[Core.System]\nPaths=../Extra Art/*.utx # mine\n",
  };

  lend ("Game/Textures/Lib.utx", 1);
  lend ("Game/Extra Art/Lib.utx", 2);
  g_assert_cmpint (borrow ("Lib.Shared"), ==, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      test_write_text ("Game/system/Game.INI", texts[i]);
      g_assert_cmpint (borrow ("Lib.Shared"), ==, 2);
    }
  for (const char *const *encoding =
           (const char *const[]){ "UTF-16", "UTF-16LE", "UTF-16BE", NULL };
       *encoding != NULL; encoding++)
    {
      gsize size;
      char *wide = g_convert (texts[1], -1, *encoding, "UTF-8", NULL, &size, NULL);

      test_take ("Game/system/Game.INI", g_bytes_new_take (wide, size));
      g_assert_cmpint (borrow ("Lib.Shared"), ==, 2);
    }
}

static void
write_ini (const char *relative, const char *folder)
{
  g_autofree char *text = g_strdup_printf ("[Core.System]\nPaths=../%s/*.utx\n", folder);

  test_write_text (relative, text);
}

static void
write_home_ini (const char *folder)
{
  g_autofree char *path =
      g_build_filename (g_get_home_dir (), ".utpg/System/UnrealTournament.ini", NULL);
  g_autofree char *text = g_strdup_printf ("[Core.System]\nPaths=../%s/*.utx\n", folder);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  g_assert_true (wg_output_save (path, bytes, NULL));
}

/* Each file is added to those before it, and wins over them. */
static void
test_players_ini_wins (void)
{
  static const char *const inis[] = {
    "Game/System/DefaultLinux.ini",     "Game/System/Default.ini",
    "Game/System/SE-Game.ini",          "Game/System/Server.ini",
    "Game/System/UnrealTournament.ini", "Game/System64/UnrealTournament.ini",
  };

  for (int i = 0; i < (int) G_N_ELEMENTS (inis); i++)
    {
      g_autofree char *folder = g_strdup_printf ("Art%d", i);
      g_autofree char *file = g_strdup_printf ("Game/%s/Lib.utx", folder);

      lend (file, i);
      write_ini (inis[i], folder);
      g_assert_cmpint (borrow ("Lib.Shared"), ==, i);
    }
  test_assert_contains (test_expect (0, test_run ("list", test_path ("Game/Art0/Lib.utx")))->text,
                        "System64/UnrealTournament.ini");

  lend ("Game/Mine/Lib.utx", 99);
  write_home_ini ("Mine");
  g_assert_cmpint (borrow ("Lib.Shared"), ==, 99);

  /* The Windows build never looks there. */
  test_write_text ("Game/System/UnrealTournament.exe", "");
  g_assert_cmpint (borrow ("Lib.Shared"), ==, 5);
  test_write_text ("Game/System64/ut-bin-amd64", "");
  g_assert_cmpint (borrow ("Lib.Shared"), ==, 99);
}

static void
test_home_ini_is_for_its_own_game (void)
{
  lend ("Game/Textures/Lib.utx", 1);
  write_ini ("Game/System/Default.ini", "Textures");
  write_home_ini ("Mine");
  g_assert_cmpint (borrow ("Lib.Shared"), ==, 1);
  lend ("Game/Mine/Lib.utx", 2);
  g_assert_cmpint (borrow ("Lib.Shared"), ==, 2);
  write_ini ("Game/System/DeusEx.ini", "Textures");
  g_assert_cmpint (borrow ("Lib.Shared"), ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/packages/files-that-differ-in-case", test_files_that_differ_in_case);
  g_test_add_func ("/packages/any-case", test_any_case);
  g_test_add_func ("/packages/languages", test_languages);
  g_test_add_func ("/packages/lone-file-and-root", test_lone_file_and_root);
  g_test_add_func ("/packages/ini-as-people-save-it", test_ini_as_people_save_it);
  g_test_add_func ("/packages/players-ini-wins", test_players_ini_wins);
  g_test_add_func ("/packages/home-ini-is-for-its-own-game", test_home_ini_is_for_its_own_game);
  return g_test_run ();
}
