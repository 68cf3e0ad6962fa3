#include "files/search/wg-game-info.h"

#include "base/wg-text.h"
#include "files/wg-file.h"

#define DIRECTORIES "_dir\\.vpk$"
#define RESPAWN_SUFFIX ".bsp.pak000_dir.vpk"
/* A mod's gameinfo.txt is two folders above what is in its custom/NAME. */
#define FOLDERS_ABOVE 2

WgKeyValue *
wg_game_info_read (const char *folder, const char *name)
{
  g_return_val_if_fail (folder != NULL && name != NULL, NULL);

  g_autofree char *path = wg_file_find (folder, name);
  g_autoptr (WgSource) source = path != NULL ? wg_file_open (path, NULL) : NULL;

  return source != NULL ? wg_key_values_read (source, NULL, NULL) : NULL;
}

static char *
find_in_library (const char *apps, guint64 id)
{
  g_autofree char *name = g_strdup_printf ("appmanifest_%" G_GUINT64_FORMAT ".acf", id);
  g_autoptr (WgKeyValue) manifest = apps != NULL ? wg_game_info_read (apps, name) : NULL;
  const char *folder = wg_key_values_get (wg_key_values_get_block (manifest, NULL), "installdir");
  g_autofree char *relative = folder != NULL ? g_build_filename ("common", folder, NULL) : NULL;

  return relative != NULL ? wg_file_find (apps, relative) : NULL;
}

GStrv
wg_game_info_list_libraries (const char *folder)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_autoptr (WgKeyValue) list = wg_game_info_read (folder, "libraryfolders.vdf");
  const WgKeyValue *libraries = wg_key_values_get_block (list, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0, count = 0;
       libraries != NULL && i < libraries->children->len && count < WG_MAX_STEAM_LIBRARIES; i++)
    {
      const WgKeyValue *library = libraries->children->pdata[i];
      const char *path = library->value ?: wg_key_values_get (library, "path");

      if (path == NULL || !g_path_is_absolute (path))
        continue;
      g_strv_builder_add (paths, path);
      count++;
    }
  return g_strv_builder_end (paths);
}

/* Returns where Steam has installed a game, if `inside` lies in one of its libraries. */
static char *
find_steam_game (const char *inside, const char *id_text)
{
  guint64 id = g_ascii_strtoull (id_text, NULL, 10);
  g_autofree char *lower = g_ascii_strdown (inside, -1);
  const char *part = g_strrstr (lower, "/steamapps/");

  if (part == NULL)
    return NULL;

  g_autofree char *apps = g_strndup (inside, part - lower + strlen ("/steamapps"));
  g_auto (GStrv) libraries = wg_game_info_list_libraries (apps);
  char *found = find_in_library (apps, id);
  for (char **library = libraries; found == NULL && *library != NULL; library++)
    {
      g_autofree char *other = wg_file_find (*library, "steamapps");

      found = find_in_library (other, id);
    }
  return found;
}

static void
add_folder (WgSearchPath *search, const char *folder)
{
  g_autofree char *archive = wg_file_find (folder, "pak01_dir.vpk");

  wg_search_path_add (search, folder);
  wg_search_path_add (search, archive);
}

static void
add_all_in (WgSearchPath *search, const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      if (entry->is_folder || (wg_path_has_extension (path, "vpk") && wg_file_is_container (path)))
        wg_search_path_add (search, path);
    }
}

/* Returns whether there is such a place. */
static gboolean
add_relative (WgSearchPath *search, const char *start, const char *relative)
{
  gsize length = strlen (relative);
  gboolean is_all = length > 0 && relative[length - 1] == '*';
  gboolean is_archive = wg_path_has_extension (relative, "vpk");
  g_autofree char *stem =
      g_strndup (relative, length - (is_archive ? strlen (".vpk") : (gsize) is_all));
  g_autofree char *first = g_strconcat (stem, is_archive ? "_dir.vpk" : "", NULL);
  g_autofree char *found = wg_file_find (start, first) ?: wg_file_find (start, relative);

  if (found != NULL)
    (is_all ? add_all_in : is_archive ? wg_search_path_add : add_folder) (search, found);
  return found != NULL;
}

static const char *
skip_prefix (const char *text, const char *prefix)
{
  return g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0 ? text + strlen (prefix) : NULL;
}

static void
add_search_path (WgSearchPath *search, const char *value, const char *game, const char *engine)
{
  const char *own = skip_prefix (value, "|gameinfo_path|"), *id = skip_prefix (value, "|appid_");

  if (own != NULL)
    add_relative (search, game, own);
  else if (id != NULL)
    {
      g_autofree char *other = find_steam_game (game, id);
      const char *bar = strchr (id, '|');

      if (other == NULL || bar == NULL)
        wg_search_path_add_missing (search, value);
      else
        add_relative (search, other, bar + 1);
    }
  else
    add_relative (search, g_path_is_absolute (value) ? "/" : engine,
                  skip_prefix (value, "|all_source_engine_paths|") ?: value);
}

static gboolean
is_for_game (const WgKeyValue *pair)
{
  g_autofree char *key = g_ascii_strdown (pair->key, -1);
  g_auto (GStrv) parts = g_strsplit (key, "+", -1);

  return pair->applies && pair->value != NULL &&
         g_strv_contains ((const char *const *) parts, "game");
}

/* Returns FALSE if the folder has no gameinfo.txt with search paths. */
static gboolean
add_game (WgSearchPath *search, const char *game)
{
  g_autoptr (WgKeyValue) root = wg_game_info_read (game, "gameinfo.txt");
  const WgKeyValue *system =
      wg_key_values_get_block (wg_key_values_get_block (root, NULL), "FileSystem");
  const WgKeyValue *paths = wg_key_values_get_block (system, "SearchPaths");

  if (paths == NULL)
    return FALSE;

  /* A mod in Steam's sourcemods is run by a game that lies elsewhere. */
  g_autofree char *above = g_path_get_dirname (game), *name = g_path_get_basename (above);
  const char *id = wg_key_values_get (system, "SteamAppId");
  g_autofree char *engine =
      id != NULL && wg_text_case_equal (name, "sourcemods") ? find_steam_game (game, id) : NULL;
  for (guint i = 0; i < MIN (paths->children->len, WG_MAX_SEARCH_PLACES); i++)
    if (is_for_game (paths->children->pdata[i]))
      add_search_path (search, ((const WgKeyValue *) paths->children->pdata[i])->value, game,
                       engine ?: above);
  return TRUE;
}

/* Each map has an archive for each language, and all of them share mp_common. */
static gboolean
add_respawn (WgSearchPath *search, const char *folder, const char *file)
{
  g_autofree char *beside = wg_file_find (folder, "../vpk"), *stem = wg_path_dup_stem (file);
  g_autofree char *archive = wg_file_dup_disk_path (file), *lower = g_ascii_strdown (archive, -1);
  g_autofree char *map = g_regex_escape_string (stem, -1);
  gboolean is_inside = g_str_has_suffix (lower, RESPAWN_SUFFIX);

  if (!is_inside && (beside == NULL || !wg_file_is_folder (beside)))
    return FALSE;
  wg_search_path_add (search, is_inside ? archive : folder);

  const char *names[] = { map, "mp_common" };
  for (gsize i = is_inside; i < G_N_ELEMENTS (names); i++)
    for (int any_language = FALSE; any_language <= TRUE; any_language++)
      {
        g_autofree char *pattern = g_strdup_printf ("%sclient_%s\\Q" RESPAWN_SUFFIX "\\E$",
                                                    any_language ? "" : "^english", names[i]);

        wg_search_path_add_matching (search, is_inside ? folder : beside, pattern, FALSE);
      }
  return TRUE;
}

void
wg_game_info_add_places (WgSearchPath *search, const char *folder, const char *file)
{
  g_return_if_fail (search != NULL && folder != NULL && file != NULL);

  g_autofree char *game = g_strdup (folder);

  if (add_respawn (search, folder, file))
    return;
  for (int i = 0; i <= FOLDERS_ABOVE; i++)
    {
      if (add_game (search, game))
        break;

      g_autofree char *below = g_steal_pointer (&game);
      game = g_path_get_dirname (below);
    }

  /* These are all that there is without a gameinfo.txt, and with one they catch what it omits. */
  g_autofree char *beside = wg_file_find (folder, "../hl2"), *inside = wg_file_find (folder, "hl2");
  const char *others[] = { folder, beside ?: inside };
  for (gsize i = 0; i < G_N_ELEMENTS (others) && others[i] != NULL; i++)
    {
      wg_search_path_add (search, others[i]);
      wg_search_path_add_matching (search, others[i], DIRECTORIES, FALSE);
    }
}
