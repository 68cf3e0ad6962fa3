#include "core/discovery/wg-launchers.h"

#include "base/wg-limits.h"
#include "base/wg-source.h"
#include "base/wg-text.h"
#include "files/search/wg-game-info.h"
#include "files/wg-file.h"

/* Only a few values are wanted, so patterns find them, whatever else a version has changed. */
#define QUOTED "\"(?:[^\"\\\\]++|\\\\.)*+\""
#define HEROIC_PATHS "\"(?:install_path|folder_name)\"\\s*:\\s*(" QUOTED ")"
/* YAML folds a long value onto lines that are indented further. */
#define LUTRIS_PATHS "^  (?:exe|prefix): +([^\\n]*+(?:\\n   [^\\n]*+)*+)"

typedef struct
{
  const WgUserFolders *user;
  WgLauncherFunc func;
  gpointer data;
} Walk;

typedef void (*PathFunc) (const Walk *walk, const char *path);

static const char *
append_escape (GString *text, const char *at)
{
  int digits = *at == 'x' ? 2 : *at == 'u' ? 4 : *at == 'U' ? 8 : 0;
  gunichar character = 0;

  if (*at == '\n')
    return at + 1 + strspn (at + 1, " ");
  if (digits == 0)
    g_string_append_c (text, *at);
  for (at++; digits > 0 && g_ascii_isxdigit (*at); digits--)
    character = character << 4 | g_ascii_xdigit_value (*at++);
  if (character != 0 && g_unichar_validate (character))
    g_string_append_unichar (text, character);
  return at;
}

/* A string of JSON, or any of YAML's three kinds. */
static char *
unquote (const char *value)
{
  int quote = *value == '"' || *value == '\'' ? *value++ : '\0';
  GString *text = g_string_new (NULL);

  for (const char *at = value; *at != '\0';)
    if (*at == '\\' && quote == '"' && at[1] != '\0')
      at = append_escape (text, at + 1);
    else if (*at == '\n')
      {
        g_string_append_c (text, ' ');
        at += 1 + strspn (at + 1, " ");
      }
    else if (*at != quote || (quote == '\'' && *++at == '\''))
      g_string_append_c (text, *at++);
    else
      break;
  return g_string_free (text, FALSE);
}

static void
read_paths (
    const Walk *walk, const char *folder, const char *name, const char *pattern, PathFunc func)
{
  g_autofree char *file = g_build_filename (folder, name, NULL);
  g_autoptr (WgSource) source = wg_source_open (file, NULL);
  g_autofree char *text =
      source != NULL ? wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, NULL) : NULL;

  if (text == NULL)
    return;

  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *value = g_match_info_fetch (match, 1), *path = unquote (value);
      g_autofree char *at_home =
          g_str_has_prefix (path, "~/") ? g_strconcat (walk->user->home, path + 1, NULL) : NULL;

      if (g_path_is_absolute (at_home ?: path))
        func (walk, at_home ?: path);
    }
}

static void
add_library (const Walk *walk, const char *folder, const char *relative, const char *launcher)
{
  g_autofree char *path = g_build_filename (folder, relative, NULL);

  walk->func (path, WG_LAUNCHER_LIBRARY, launcher, walk->data);
}

static void
add_steam_library (const Walk *walk, const char *library)
{
  /* It was SteamApps until 2015. */
  g_autofree char *apps = wg_file_find (library, "steamapps");

  if (apps != NULL)
    walk->func (apps, WG_LAUNCHER_LIBRARY, "Steam", walk->data);
}

static void
add_steam (const Walk *walk, const char *folder, const char *relative)
{
  static const char *const places[] = { "steamapps", "config" };
  g_autofree char *root = g_build_filename (folder, relative, NULL);

  add_steam_library (walk, root);
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *place = wg_file_find (root, places[i]);
      g_auto (GStrv) libraries = place != NULL ? wg_game_info_list_libraries (place) : NULL;

      for (char **library = libraries; library != NULL && *library != NULL; library++)
        add_steam_library (walk, *library);
    }
}

static void
add_heroic_game (const Walk *walk, const char *path)
{
  walk->func (path, WG_LAUNCHER_GAME, "Heroic", walk->data);
}

static void
add_heroic (const Walk *walk, const char *config)
{
  static const char *const records[] = { "heroic/gog_store/installed.json",
                                         "heroic/legendaryConfig/legendary/installed.json",
                                         "heroic/sideload_apps/library.json" };

  for (gsize i = 0; i < G_N_ELEMENTS (records); i++)
    read_paths (walk, config, records[i], HEROIC_PATHS, add_heroic_game);
}

/* `path` is a Wine prefix, or a game's program. */
static void
add_lutris_path (const Walk *walk, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    add_library (walk, path, "drive_c", "Lutris");
  else
    walk->func (folder, WG_LAUNCHER_GAME, "Lutris", walk->data);
}

static void
add_lutris (const Walk *walk, const char *parent, const char *relative)
{
  g_autofree char *folder = g_build_filename (parent, relative, "lutris", "games", NULL);
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const char *name = ((WgFolderEntry *) entries->pdata[i])->name;

      if (g_str_has_suffix (name, ".yml"))
        read_paths (walk, folder, name, LUTRIS_PATHS, add_lutris_path);
    }
}

static char *
choose_folder (const char *given, const char *home, const char *usual)
{
  return given != NULL && g_path_is_absolute (given) ? g_strdup (given)
                                                     : g_build_filename (home, usual, NULL);
}

/* Quake's ports keep a user's copy of a game, and what they download, in folders of their own. */
static void
add_ports (const Walk *walk, const char *share)
{
  static const char *const in_home[] = { ".quakespasm", ".vkquake",   ".ironwail", ".darkplaces",
                                         ".yq2",        ".openarena", ".q3a",      ".etlegacy" };
  static const char *const in_share[] = { "YamagiQ2", "Quake3", "openjk" };

  for (gsize i = 0; i < G_N_ELEMENTS (in_home) + G_N_ELEMENTS (in_share); i++)
    {
      g_autofree char *path =
          i < G_N_ELEMENTS (in_home)
              ? g_build_filename (walk->user->home, in_home[i], NULL)
              : g_build_filename (share, in_share[i - G_N_ELEMENTS (in_home)], NULL);

      walk->func (path, WG_LAUNCHER_GAME, NULL, walk->data);
    }
}

/* What is read below ~/.var/app must also be granted in the Flatpak's manifest. */
void
wg_launchers_foreach (const WgUserFolders *user, WgLauncherFunc func, gpointer data)
{
  g_return_if_fail (user != NULL);

  const Walk *walk = &(Walk){ user, func, data };
  const char *home = user->home;
  g_autofree char *config = choose_folder (user->config, home, ".config");
  g_autofree char *share = choose_folder (user->data, home, ".local/share");
  g_autofree char *prefix = choose_folder (user->wine_prefix, home, ".wine");
  g_autofree char *heroic =
      g_build_filename (home, ".var/app/com.heroicgameslauncher.hgl/config", NULL);

  add_steam (walk, share, "Steam");
  add_steam (walk, home, ".steam/steam");
  add_steam (walk, home, ".var/app/com.valvesoftware.Steam/.local/share/Steam");
  add_steam (walk, home, "snap/steam/common/.local/share/Steam");
  add_heroic (walk, config);
  add_heroic (walk, heroic);
  add_lutris (walk, config, "");
  add_lutris (walk, share, "");
  add_lutris (walk, home, ".var/app/net.lutris.Lutris/config");
  add_lutris (walk, home, ".var/app/net.lutris.Lutris/data");

  add_library (walk, share, "OldUnreal", "OldUnreal");
  add_library (walk, home, "Games/Heroic", "Heroic");
  add_library (walk, prefix, "drive_c", "Wine");
  add_library (walk, home, ".wine/drive_c", "Wine");
  add_library (walk, share, "wineprefixes", "Wine");
  add_library (walk, share, "bottles/bottles", "Wine");
  add_library (walk, home, ".var/app/com.usebottles.bottles/data/bottles/bottles", "Wine");
  add_library (walk, home, ".PlayOnLinux/wineprefix", "Wine");
  add_library (walk, home, "Games", NULL);
  add_library (walk, home, "GOG Games", NULL);
  add_ports (walk, share);
  for (const char *const *folder = user->system; folder != NULL && *folder != NULL; folder++)
    add_library (walk, *folder, "games", NULL);
}
