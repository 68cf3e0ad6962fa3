/* Finding games in made-up home folders and drives. */
#include "base/wg-path.h"
#include "core/discovery/wg-discovery.h"
#include "support/test-archives.h"
#include "support/test-files.h"

#include <unistd.h>

static void
write_unreal (const char *folder)
{
  g_autofree char *file = g_build_filename (folder, "textures", "Pack.UTX", NULL);

  test_take (file, test_build_package (69));
}

static void
write_maps (const char *folder)
{
  g_autofree char *file = g_build_filename (folder, "maps", "first.bsp", NULL);

  test_write_text (file, "VBSP and the rest of a map");
}

/* Every @ stands for the test's folder. */
static void
write_record (const char *file, const char *text)
{
  g_autoptr (GString) record = g_string_new (text);

  g_string_replace (record, "@", test_path ("."), 0);
  test_write_text (file, record->str);
}

static const char *
describe (WgDiscovery *discovery)
{
  GPtrArray *games = wg_discovery_get_games (discovery);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < games->len; i++)
    {
      const WgFoundGame *game = games->pdata[i];

      g_string_append_printf (text, "%s%s (%s%s)", i > 0 ? ", " : "",
                              strrchr (game->folder, '/') + 1, game->place ?: "none",
                              game->family->has_mods ? ", maps" : "");
    }
  g_test_queue_free (text->str);
  return g_string_free (text, FALSE);
}

static const char *
search_home (void)
{
  g_autoptr (WgDiscovery) discovery = wg_discovery_new ();

  wg_discovery_search_user (discovery, &(WgUserFolders){ test_path ("home") }, NULL);
  return describe (discovery);
}

static void
test_steam (void)
{
  g_assert_cmpstr (search_home (), ==, "");
  write_unreal ("home/.local/share/Steam/steamapps/common/Arena");
  write_maps ("home/.local/share/Steam/steamapps/common/Crowbar/base");
  write_maps ("home/.local/share/Steam/steamapps/common/Crowbar/expansion");
  write_maps ("home/.local/share/Steam/steamapps/common/Lone");
  write_unreal ("home/.local/share/Steam/steamapps/compatdata/7/pfx/drive_c/GOG Games/Proton");
  write_unreal ("home/.var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/Boxed");
  write_unreal ("Spiel™ \"Вода\"/steamapps/common/Second");
  write_unreal ("old/SteamApps/common/Third");
  write_record ("home/.local/share/Steam/steamapps/libraryfolders.vdf",
                "\"libraryfolders\"\r\n{\r\n\t\"0\"\r\n\t{\r\n"
                "\t\t\"path\"\t\t\"@/Spiel™ \\\"Вода\\\"\"\r\n"
                "\t\t\"apps\" { \"220\" \"5000\" }\r\n\t}\r\n"
                "\t\"1\"\t\t\"@/old\"\r\n\t\"2\" { \"path\" \"@/unplugged\" }\r\n}\r\n");
  test_write_text ("home/.steam/registry.vdf", "");
  g_assert_no_errno (symlink ("../.local/share/Steam", test_path ("home/.steam/steam")));

  g_assert_cmpstr (search_home (), ==,
                   "Arena (Steam), Boxed (Steam), Crowbar (Steam, maps), Lone (Steam, maps), "
                   "Proton (Steam), Second (Steam), Third (Steam)");
}

static void
test_archives (void)
{
  const WgPackedFile *files = TEST_FILES ({ "a", test_string ("data") });
  g_autoptr (GBytes) volume = NULL;
  g_autoptr (WgDiscovery) discovery = wg_discovery_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  test_take ("home/Games/A/Id1/PAK0.PAK", wg_pak_build (files));
  test_take ("home/Games/A/mod/pak1.pak", wg_pak_build (files));
  test_take ("home/Games/B/valve/pak0.pak", wg_pak_build (files));
  test_take ("home/Games/B/valve/walls.wad", wg_wad_build (3, files));
  test_take ("home/.steam/steam/steamapps/common/C/mod/pak01_dir.vpk",
             wg_vpk_build (2, files, NULL));
  test_take ("home/.steam/steam/steamapps/common/D/vpk/englishclient_a.bsp.pak000_dir.vpk",
             wg_vpk_build (WG_VPK_RESPAWN, files, &volume));
  test_take ("usr/games/E/base/pak0.pk3", wg_zip_build (files, FALSE));
  test_take ("home/.q3a/baseq3/pak0.pk3", wg_zip_build (files, FALSE));

  test_write_text ("home/Games/Browser/locales/pak0.pak", "of another kind");
  test_write_text ("home/Games/Doom/base/doom.wad", "IWAD and the rest");
  test_take ("home/Games/Doom/port/lights.pk3", wg_zip_build (files, FALSE));

  wg_discovery_search_user (
      discovery,
      &(WgUserFolders){ test_path ("home"), .system = (const char *[]){ test_path ("usr"), NULL } },
      NULL);
  GPtrArray *games = wg_discovery_get_games (discovery);
  for (guint i = 0; i < games->len; i++)
    g_string_append_printf (text, "%s: %s\n",
                            strrchr (((WgFoundGame *) games->pdata[i])->folder, '/'),
                            ((WgFoundGame *) games->pdata[i])->family->title);
  g_assert_cmpstr (text->str, ==,
                   "/.q3a: PK3 archives\n/A: Quake or Quake 2 engine\n/B: GoldSrc engine\n"
                   "/C: Source engine\n/D: Titanfall or Apex Legends\n/E: PK3 archives\n");
}

static void
test_heroic_and_lutris (void)
{
  write_unreal ("home/Games/Heroic/Default");
  write_unreal ("elsewhere/Gög");
  write_record ("home/.config/heroic/gog_store/installed.json",
                "{\"installed\":[{\"install_path\":\"@\\/elsewhere/G\\u00f6g\"}]}");
  write_unreal ("elsewhere/Sideloaded");
  write_record (
      "home/.var/app/com.heroicgameslauncher.hgl/config/heroic/sideload_apps/library.json",
      "{ \"games\": [ { \"folder_name\" : \"@/elsewhere/Sideloaded/System\" } ] }");

  write_unreal ("elsewhere/Long Name");
  write_record ("home/.config/lutris/games/a.yml",
                "game:\n  exe: @/elsewhere/Long\n    Name/System/Game.exe\nwine: {}\n");
  write_unreal ("elsewhere/Вода и");
  write_record (
      "home/.local/share/lutris/games/b.yml",
      "game:\n  exe: \"@/elsewhere/\\u0412\\u043E\\u0434\\u0430\\\n    \\ \\u0438/run\"\n");
  write_unreal ("home/it's/drive_c/Prefixed");
  write_record ("home/.var/app/net.lutris.Lutris/data/lutris/games/c.yml",
                "game:\n  prefix: '~/it''s'\n");

  g_assert_cmpstr (search_home (), ==,
                   "Default (Heroic), Gög (Heroic), Long Name (Lutris), Prefixed (Lutris), "
                   "Sideloaded (Heroic), Вода и (Lutris)");
}

static void
test_wine (void)
{
  write_maps ("home/.wine/drive_c/Program Files (x86)/Publisher/Crowbar/base");
  write_unreal ("home/.wine/drive_c/windows/Ignored");
  write_unreal ("home/.local/share/wineprefixes/one/drive_c/Named");
  write_unreal ("home/Games/slug/drive_c/GOG Games/Inside");
  write_unreal ("home/Games/Plain\xFF");
  g_assert_cmpstr (search_home (), ==,
                   "Crowbar (Wine, maps), Inside (Wine), Named (Wine), Plain\xFF (none)");

  g_autoptr (WgDiscovery) discovery = wg_discovery_new ();
  write_unreal ("prefix/drive_c/Chosen");
  write_unreal ("data/Steam/steamapps/common/Moved");
  wg_discovery_search_user (
      discovery,
      &(WgUserFolders){ test_path ("empty"), NULL, test_path ("data"), test_path ("prefix") },
      NULL);
  g_assert_cmpstr (describe (discovery), ==, "Chosen (Wine), Moved (Steam)");
}

static void
test_drives (void)
{
  g_autoptr (WgDiscovery) discovery = wg_discovery_new ();

  write_unreal ("media/deck/Card/steamapps/common/Carried");
  write_unreal ("media/deck/Disc");
  write_maps ("media/mmcblk0p1/SteamLibrary/steamapps/common/Older/base");
  write_record ("home/.local/share/Steam/config/libraryfolders.vdf",
                "libraryfolders { 1 { path \"@/media/deck/Card\" } }");
  wg_discovery_search_user (discovery, &(WgUserFolders){ test_path ("home") }, NULL);
  wg_discovery_search_drives (discovery, test_path ("media"), "deck", NULL);
  g_assert_cmpstr (describe (discovery), ==,
                   "Carried (Steam), Disc (Disc), Older (mmcblk0p1, maps)");
}

static void
test_strangers (void)
{
  g_autoptr (GBytes) package = test_build_package (69);

  test_take ("home/Games/Later/Textures/Pack.utx", test_patch (package, 4, 128));
  test_write_text ("home/Games/Text/maps/notes.bsp", "not a map");
  test_write_text ("home/Games/Empty/Textures/Pack.utx", "");
  write_unreal ("home/Games/a/b/c/Too Deep");
  g_assert_no_errno (symlink (".", test_path ("home/Games/Games")));
  test_write_text ("home/.local/share/Steam/steamapps/libraryfolders.vdf", "\"path\" \"/cut\\");
  test_write_text ("home/.config/heroic/gog_store/installed.json", "");
  test_write_text ("home/.config/lutris/games/a.yml", "game:\n  exe: \"\\u00\n  prefix: '");
  g_assert_cmpstr (search_home (), ==, "");
  write_unreal ("home/Games/Real");
  g_assert_cmpstr (search_home (), ==, "Real (none)");
  g_assert_no_errno (unlink (test_path ("home/Games/Games")));

  g_autoptr (WgDiscovery) discovery = wg_discovery_new ();
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_cancellable_cancel (cancelled);
  wg_discovery_search_user (discovery, &(WgUserFolders){ test_path ("home") }, cancelled);
  g_assert_cmpstr (describe (discovery), ==, "");
}

static void
test_old_unreal_and_bottles (void)
{
  write_unreal ("home/.local/share/OldUnreal/UnrealTournament");
  write_unreal ("home/.local/share/OldUnreal/UnrealGold");
  write_unreal (
      "home/.var/app/com.usebottles.bottles/data/bottles/bottles/old/drive_c/GOG Games/Bottled");
  g_assert_cmpstr (search_home (), ==,
                   "Bottled (Wine), UnrealGold (OldUnreal), UnrealTournament (OldUnreal)");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/discovery/steam", test_steam);
  g_test_add_func ("/discovery/archives", test_archives);
  g_test_add_func ("/discovery/heroic-and-lutris", test_heroic_and_lutris);
  g_test_add_func ("/discovery/wine", test_wine);
  g_test_add_func ("/discovery/drives", test_drives);
  g_test_add_func ("/discovery/strangers", test_strangers);
  g_test_add_func ("/discovery/old-unreal-and-bottles", test_old_unreal_and_bottles);
  return g_test_run ();
}
