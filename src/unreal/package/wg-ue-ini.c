#include "unreal/package/wg-ue-ini.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

/* Early games number their keys: Paths[0], Paths[1]. */
static gboolean
is_paths_key (const char *key)
{
  return g_ascii_strncasecmp (key, "Paths", 5) == 0 && (key[5] == '\0' || key[5] == '[');
}

static char *
clean_value (char *value)
{
  const char *star = strchr (value, '*');

  /* A folder's name may have a # in it, but the pattern that ends a path does not. */
  for (char *at = value; *at != '\0'; at++)
    if ((*at == ';' || (*at == '#' && star != NULL && at > star)) &&
        (at == value || g_ascii_isspace (at[-1])))
      {
        *at = '\0';
        break;
      }
  return g_strstrip (g_strdelimit (value, "\"", ' '));
}

static void
read_line (WgUeIni *ini, char *line, const char **section)
{
  char *equals = strchr (line, '=');

  if (*line == '[')
    {
      *section = g_strstrip (g_strdelimit (line + 1, "]", '\0'));
      return;
    }
  if (*line == ';' || equals == NULL)
    return;

  *equals = '\0';
  const char *key = g_strstrip (line), *value = clean_value (equals + 1);
  if (*value == '\0')
    return;
  if (wg_text_case_equal (*section, "Core.System") && is_paths_key (key))
    g_ptr_array_add (ini->paths, g_strdup (value));
  else if (wg_text_case_equal (*section, "Engine.Engine") && wg_text_case_equal (key, "Language") &&
           ini->language == NULL)
    ini->language = g_strdup (value);
}

WgUeIni *
wg_ue_ini_read (WgSource *source, GError **error)
{
  g_autofree char *text = wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, error);

  if (text == NULL)
    return NULL;

  const char *section = "";
  g_autoptr (WgUeIni) ini = g_new0 (WgUeIni, 1);
  ini->file = g_strdup (wg_source_get_path (source));
  ini->paths = g_ptr_array_new_with_free_func (g_free);
  for (char *rest = text; rest != NULL;)
    read_line (ini, g_strstrip (strsep (&rest, "\n")), &section);
  if (ini->paths->len <= WG_MAX_SEARCH_PATHS)
    return g_steal_pointer (&ini);
  wg_fail (error, WG_ERROR_LIMIT, _ ("The file has more than the limit of %d Paths."),
           WG_MAX_SEARCH_PATHS);
  return NULL;
}

/* How likely a file is to be the one in force, best first. */
typedef enum
{
  RANK_LINUX,   /* Unreal's Linux build ignores the Unreal.ini beside it */
  RANK_GAME,    /* named after a game */
  RANK_PROGRAM, /* named after a program beside it */
  RANK_OTHER,
  RANK_OTHER_ENGINE, /* SurrealEngine's copy */
  RANK_TEMPLATE,
  RANK_OTHER_TEMPLATE,
  N_RANKS,
} Rank;

static gboolean
starts_with (const char *text, const char *prefix)
{
  return g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0;
}

static gboolean
has_file (const GPtrArray *files, const char *prefix)
{
  for (guint i = 0; i < files->len; i++)
    if (starts_with (strrchr (files->pdata[i], '/') + 1, prefix))
      return TRUE;
  return FALSE;
}

static Rank
rank_ini (const char *file, GHashTable *programs)
{
  static const char *const games[] = {
    "UnrealTournament", "Unreal", "DeusEx", "Rune", "HP", "Game"
  };
  g_autofree char *stem = wg_path_dup_stem (file);

  if (!wg_text_case_equal (wg_path_get_extension (file), "ini"))
    return N_RANKS;
  if (starts_with (stem, "Default"))
    return wg_text_case_equal (stem, "Default") ? RANK_TEMPLATE : RANK_OTHER_TEMPLATE;
  if (starts_with (stem, "SE-"))
    return RANK_OTHER_ENGINE;
  if (wg_text_case_equal (stem, "UnrealLinux"))
    return RANK_LINUX;
  for (gsize i = 0; i < G_N_ELEMENTS (games); i++)
    if (wg_text_case_equal (stem, games[i]))
      return RANK_GAME;
  return g_hash_table_contains (programs, stem) ? RANK_PROGRAM : RANK_OTHER;
}

/* NULL if it has no Paths. */
static WgUeIni *
try_file (const char *file, WgProblems *warnings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (file, &error);
  g_autoptr (WgUeIni) ini = source != NULL ? wg_ue_ini_read (source, &error) : NULL;

  if (ini == NULL)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, file, NULL, WG_NO_OFFSET,
                     _ ("%s Any search paths in it are not used."), error->message);
  return ini != NULL && ini->paths->len > 0 ? g_steal_pointer (&ini) : NULL;
}

/* Of files with one rank, the first. */
static WgUeIni *
read_best (const GPtrArray *files, Rank *rank, WgProblems *warnings)
{
  g_autoptr (GHashTable) programs =
      g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);
  WgUeIni *ini;

  for (guint i = 0; i < files->len; i++)
    if (wg_text_case_equal (wg_path_get_extension (files->pdata[i]), "exe"))
      g_hash_table_add (programs, wg_path_dup_stem (files->pdata[i]));
  for (*rank = 0; *rank < N_RANKS; (*rank)++)
    for (guint i = 0; i < files->len; i++)
      if (rank_ini (files->pdata[i], programs) == *rank &&
          (ini = try_file (files->pdata[i], warnings)) != NULL)
        return ini;
  return NULL;
}

/* `folder` may be NULL, and so may `subfolders`. */
static void
list_folder (const char *folder, GPtrArray *files, GPtrArray *subfolders)
{
  g_autoptr (GPtrArray) entries = folder != NULL ? wg_file_list (folder, NULL) : NULL;

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      if (!entry->is_folder || subfolders != NULL)
        g_ptr_array_add (entry->is_folder ? subfolders : files,
                         g_build_filename (folder, entry->name, NULL));
    }
}

/* Whether one of its patterns names a folder of this game that a stock ini does not. */
static gboolean
names_own_folder (const WgUeIni *ini, const char *system)
{
  static const char *const stock[] = { "../System", "../Maps",  "../Textures",
                                       "../Sounds", "../Music", "../Save" };

  for (guint i = 0; i < ini->paths->len; i++)
    {
      g_autofree char *slashed = g_strdelimit (g_strdup (ini->paths->pdata[i]), "\\", '/');
      g_autofree char *folder = g_path_get_dirname (slashed);
      gboolean is_own = starts_with (folder, "../");

      for (gsize j = 0; j < G_N_ELEMENTS (stock); j++)
        is_own &= !starts_with (folder, stock[j]);

      g_autofree char *found = is_own ? wg_file_find (system, folder) : NULL;
      if (found != NULL)
        return TRUE;
    }
  return FALSE;
}

/* Unreal Tournament for Linux keeps the player's ini in their home, where nothing says which
 * installation it is for. `files` are those of the game's system folders. */
static WgUeIni *
find_at_home (const char *home,
              const char *system,
              const GPtrArray *files,
              gboolean has_players_ini,
              WgProblems *warnings)
{
  static const char *const places[] = { ".utpg/System/UnrealTournament.ini",
                                        ".loki/ut/System/UnrealTournament.ini" };
  gboolean has_linux_build = has_file (files, "ut-bin");
  gboolean is_tournament =
      has_linux_build || has_file (files, "UnrealTournament.") || has_file (files, "Botpack.u");

  if ((!has_linux_build && has_file (files, "UnrealTournament.exe")) ||
      (!is_tournament && has_players_ini))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *file = g_build_filename (home, places[i], NULL);
      g_autoptr (WgUeIni) ini =
          wg_file_exists (file) ? try_file (file, is_tournament ? warnings : NULL) : NULL;

      if (ini == NULL || !(is_tournament || names_own_folder (ini, system)))
        continue;
      ini->system = g_strdup (system);
      ini->user_system = g_path_get_dirname (file);
      return g_steal_pointer (&ini);
    }
  return NULL;
}

WgUeIni *
wg_ue_ini_find (const char *root, const char *home, WgProblems *warnings)
{
  g_return_val_if_fail (root != NULL, NULL);

  /* A 64-bit build has a folder and an ini of its own, and is the one that is played. */
  g_autofree char *system = wg_file_find (root, "System"),
                  *wide = wg_file_find (root, "System64") ?: wg_file_find (root, "SystemARM64");
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free),
                        subfolders = g_ptr_array_new_with_free_func (g_free);
  Rank rank;

  list_folder (wide, files, NULL);
  list_folder (system, files, subfolders);

  g_autoptr (WgUeIni) ini = read_best (files, &rank, warnings);
  WgUeIni *at_home = home != NULL && (system != NULL || wide != NULL)
                         ? find_at_home (home, system ?: wide, files, rank <= RANK_OTHER, warnings)
                         : NULL;
  if (at_home != NULL)
    return at_home;
  if (ini != NULL)
    ini->system = g_path_get_dirname (ini->file);

  /* Multi-language installs have an ini for each language, in System/0 and so on. */
  for (guint i = 0; ini == NULL && i < subfolders->len; i++)
    {
      g_ptr_array_set_size (files, 0);
      list_folder (subfolders->pdata[i], files, NULL);
      if ((ini = read_best (files, &rank, warnings)) == NULL)
        continue;
      ini->system = g_strdup (system);
      ini->language_folder = g_path_get_basename (subfolders->pdata[i]);
    }
  return g_steal_pointer (&ini);
}

void
wg_ue_ini_free (WgUeIni *ini)
{
  g_return_if_fail (ini != NULL);

  g_ptr_array_unref (ini->paths);
  g_free (ini->language_folder);
  g_free (ini->user_system);
  g_free (ini->system);
  g_free (ini->file);
  g_free (ini->language);
  g_free (ini);
}
