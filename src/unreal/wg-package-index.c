#include "unreal/wg-package-index.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"
#include "unreal/archives/wg-download-cache.h"
#include "unreal/package/wg-ue-ini.h"
#include "unreal/package/wg-ue-package.h"

#include <glib/gi18n.h>

static const char *const game_folders[] = { "System", "Maps", "Textures", "Sounds", "Music" };
static const char *const package_extensions[] = { "u",   "unr", "dx",  "run", "utx", "uax",
                                                  "umx", "ums", "usa", "uxx", "ukx" };

#define CACHE_FOLDER "Cache"

typedef enum
{
  PLACE_FOLDER,
  PLACE_ARCHIVE,   /* all of its folders together */
  PLACE_DOWNLOADS, /* the .uz files of a folder */
  PLACE_CACHE,
} PlaceKind;

/* One search path, with the files that it matched. */
typedef struct
{
  char *folder;
  PlaceKind kind;
  GHashTable *files; /* from a package name, in any letter case, to a GPtrArray of paths */
} SearchPath;

struct _WgPackageIndex
{
  char *ini;
  char *language;
  WgProblems *warnings; /* of ini files that could not be read */
  GPtrArray *paths;
  GMutex mutex;
  GHashTable
      *surroundings; /* from a folder to the GPtrArray of SearchPath that come before those */
};

static gboolean
is_one_of (const char *text, const char *const *list, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (wg_text_case_equal (text, list[i]))
      return TRUE;
  return FALSE;
}

const char *
wg_package_index_get_plain_extension (const char *path)
{
  const char *extension = wg_path_get_extension (path), *underscore = strrchr (extension, '_');

  return underscore != NULL ? underscore + 1 : extension;
}

gboolean
wg_package_index_is_package_name (const char *path)
{
  return is_one_of (wg_package_index_get_plain_extension (path), package_extensions,
                    G_N_ELEMENTS (package_extensions));
}

static char *
find_folder (const char *parent, const char *relative)
{
  g_autofree char *path = wg_file_find (parent, relative);

  return path != NULL && wg_file_is_folder (path) ? g_steal_pointer (&path) : NULL;
}

/* A download is taken to pack the file that it is named after. Returns NULL for any other file. */
static char *
dup_download_path (const char *folder, const char *name)
{
  g_autofree char *packed = wg_path_dup_stem (name);

  return wg_path_has_extension (name, "uz") ? g_build_filename (folder, name, packed, NULL) : NULL;
}

static GPtrArray *
list_files (const char *folder, PlaceKind kind)
{
  g_autoptr (WgArchive) archive =
      kind == PLACE_ARCHIVE ? wg_file_open_archive (folder, NULL) : NULL;
  g_autoptr (GPtrArray) entries = kind != PLACE_ARCHIVE ? wg_file_list (folder, NULL) : NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; archive != NULL && i < archive->entries->len; i++)
    g_ptr_array_add (paths, wg_archive_dup_entry_path (archive, i));
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      char *path = entry->is_folder          ? NULL
                   : kind == PLACE_DOWNLOADS ? dup_download_path (folder, entry->name)
                                             : g_build_filename (folder, entry->name, NULL);

      if (path != NULL)
        g_ptr_array_add (paths, path);
    }
  return paths;
}

static char *
find_nearest_root (const char *path)
{
  enum
  {
    LEVELS = 3
  };
  g_autofree char *folder = g_strdup (path);

  if (wg_file_is_container (folder))
    for (gsize i = 0; i < G_N_ELEMENTS (game_folders); i++)
      {
        g_autofree char *inside = find_folder (folder, game_folders[i]);

        if (inside != NULL)
          return g_steal_pointer (&folder);
      }

  for (int level = 0; level < LEVELS; level++)
    {
      g_autofree char *child = g_steal_pointer (&folder);
      g_autofree char *name = g_path_get_basename (child);
      g_autofree char *cache = wg_text_case_equal (name, CACHE_FOLDER)
                                   ? wg_file_find (child, WG_DOWNLOAD_CACHE_INDEX)
                                   : NULL;

      folder = g_path_get_dirname (child);
      if (cache != NULL || is_one_of (name, game_folders, G_N_ELEMENTS (game_folders)))
        return g_steal_pointer (&folder);

      g_autoptr (WgUeIni) ini = wg_ue_ini_find (folder, NULL, NULL);
      if (ini != NULL)
        return g_steal_pointer (&folder);
    }
  return NULL;
}

/* Returns the path of the innermost archive that `path` is or lies in, or NULL. */
static char *
dup_archive_around (const char *path)
{
  if (wg_file_query (path) == WG_FILE_REGULAR && wg_file_is_container (path))
    return g_strdup (path);

  g_autoptr (WgArchive) archive = wg_file_find_archive (path, &(WgArchiveItem){ 0 });
  return archive != NULL ? g_strdup (wg_source_get_path (archive->source)) : NULL;
}

char *
wg_package_index_find_root (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *root = find_nearest_root (absolute), *archive = dup_archive_around (absolute);
  g_autoptr (WgUeIni) ini =
      root != NULL && archive != NULL ? wg_ue_ini_find (root, NULL, NULL) : NULL;

  /* A mod's archive has the same folders as a game. */
  g_autofree char *outside = archive != NULL && ini == NULL ? g_path_get_dirname (archive) : NULL;
  return (outside != NULL ? wg_package_index_find_root (outside) : NULL) ?: g_steal_pointer (&root);
}

static void
search_path_free (gpointer data)
{
  SearchPath *path = data;

  g_hash_table_unref (path->files);
  g_free (path->folder);
  g_free (path);
}

/* With a NULL extension it takes any that packages have. */
static SearchPath *
search_path_new (const char *folder, PlaceKind kind, const char *extension)
{
  g_autoptr (GPtrArray) files = list_files (folder, kind);
  SearchPath *path = g_new (SearchPath, 1);

  path->folder = g_strdup (folder);
  path->kind = kind;
  path->files = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free,
                                       (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < files->len; i++)
    {
      const char *file = files->pdata[i];

      if (extension != NULL
              ? !wg_text_case_equal (wg_package_index_get_plain_extension (file), extension) &&
                    !wg_text_case_equal (wg_path_get_extension (file), extension)
              : !wg_package_index_is_package_name (file))
        continue;

      g_autofree char *stem = wg_path_dup_stem (file);
      g_autofree char *name = wg_text_from_bytes ((const guint8 *) stem, strlen (stem));
      GPtrArray *same = g_hash_table_lookup (path->files, name);
      if (same == NULL)
        g_hash_table_insert (path->files, g_steal_pointer (&name),
                             same = g_ptr_array_new_with_free_func (g_free));
      g_ptr_array_add (same, g_strdup (file));
    }
  return path;
}

static void
add_path (WgPackageIndex *index, const char *parent, const char *relative, const char *extension)
{
  g_autofree char *folder = find_folder (parent, relative);

  if (folder != NULL)
    g_ptr_array_add (index->paths, search_path_new (folder, PLACE_FOLDER, extension));
}

static void
add_pattern (WgPackageIndex *index,
             const char *system,
             const char *pattern,
             const char *language_folder)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (pattern), "\\", '/');
  g_autofree char *folder = g_path_get_dirname (slashed);
  const char *extension = wg_path_get_extension (slashed), *parent = *slashed == '/' ? "/" : system;

  if (*extension == '\0' || *extension == '*')
    extension = NULL;
  if (language_folder != NULL)
    {
      g_autofree char *localised = g_build_filename (folder, language_folder, NULL);
      add_path (index, parent, localised, extension);
    }
  add_path (index, parent, folder, extension);
}

static void
add_game_paths (WgPackageIndex *index, const char *root)
{
  g_autoptr (WgUeIni) ini = wg_ue_ini_find (root, g_get_home_dir (), index->warnings);

  for (gsize i = 0; ini == NULL && i < G_N_ELEMENTS (game_folders); i++)
    add_path (index, root, game_folders[i], NULL);
  if (ini == NULL)
    return;
  for (guint i = 0; i < ini->paths->len; i++)
    {
      const char *pattern = ini->paths->pdata[i];

      add_pattern (index, ini->system, pattern, ini->language_folder);
      if (ini->user_system != NULL && !g_path_is_absolute (pattern))
        add_pattern (index, ini->user_system, pattern, NULL);
    }
  index->language = g_steal_pointer (&ini->language);
  index->ini = g_steal_pointer (&ini->file);
}

WgPackageIndex *
wg_package_index_new (const char *root)
{
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autofree char *cache =
      root != NULL ? wg_file_find (root, CACHE_FOLDER "/" WG_DOWNLOAD_CACHE_INDEX) : NULL;
  WgPackageIndex *index = g_new0 (WgPackageIndex, 1);

  g_mutex_init (&index->mutex);
  index->warnings = wg_problems_new ();
  index->paths = g_ptr_array_new_with_free_func (search_path_free);
  index->surroundings =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  if (root != NULL)
    add_game_paths (index, root);
  if (cache != NULL)
    g_ptr_array_add (index->paths, search_path_new (cache, PLACE_CACHE, NULL));
  return index;
}

void
wg_package_index_free (WgPackageIndex *index)
{
  g_return_if_fail (index != NULL);

  g_hash_table_unref (index->surroundings);
  g_ptr_array_unref (index->paths);
  g_mutex_clear (&index->mutex);
  wg_problems_unref (index->warnings);
  g_free (index->language);
  g_free (index->ini);
  g_free (index);
}

const char *
wg_package_index_get_ini (WgPackageIndex *index)
{
  g_return_val_if_fail (index != NULL, NULL);

  return index->ini;
}

static gboolean
is_searched_by_game (WgPackageIndex *index, const char *folder)
{
  for (guint i = 0; i < index->paths->len; i++)
    {
      const SearchPath *path = index->paths->pdata[i];

      if (path->kind == PLACE_FOLDER && g_str_equal (path->folder, folder))
        return TRUE;
    }
  return FALSE;
}

/* Adds `folder`, then the archive that it lies in, then the folder around that, and so on. */
static void
add_surroundings (WgPackageIndex *index, const char *folder, GPtrArray *paths)
{
  g_autofree char *archive = dup_archive_around (folder);
  g_autofree char *outside = archive != NULL ? g_path_get_dirname (archive) : NULL;

  if (is_searched_by_game (index, folder) && (archive == NULL || index->ini != NULL))
    return;
  g_ptr_array_add (paths, search_path_new (folder, PLACE_FOLDER, NULL));
  if (archive == NULL)
    return;
  g_ptr_array_add (paths, search_path_new (archive, PLACE_ARCHIVE, NULL));
  add_surroundings (index, outside, paths);
  if (wg_path_has_extension (archive, "uz"))
    g_ptr_array_add (paths, search_path_new (outside, PLACE_DOWNLOADS, NULL));
}

/* The array belongs to the caller, and its items to the index. */
static GPtrArray *
list_search_paths (WgPackageIndex *index, const char *beside)
{
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&index->mutex);
  GPtrArray *own = g_hash_table_lookup (index->surroundings, beside), *paths = g_ptr_array_new ();

  if (own == NULL)
    {
      own = g_ptr_array_new_with_free_func (search_path_free);
      add_surroundings (index, beside, own);
      g_hash_table_insert (index->surroundings, g_strdup (beside), own);
    }
  g_ptr_array_extend (paths, own, NULL, NULL);
  g_ptr_array_extend (paths, index->paths, NULL, NULL);
  return paths;
}

/* Lower is better: the game's language, no language, English, any other. */
static int
rank_language (const WgPackageIndex *index, const char *file)
{
  const char *extension = wg_path_get_extension (file),
             *plain = wg_package_index_get_plain_extension (file);

  if (plain == extension)
    return 1;

  g_autofree char *language = g_strndup (extension, plain - extension - 1);
  return wg_text_case_equal (language, index->language ?: "int") ? 0
         : wg_text_case_equal (language, "int")                  ? 2
                                                                 : 3;
}

/* An extension can mislead: .usa is a saved game in one place and plain text in another. */
static gboolean
is_package (const char *file)
{
  g_autoptr (WgSource) source = wg_file_open (file, NULL);
  WgFileHead head;

  return source != NULL && wg_file_head_read (&head, source, NULL) &&
         wg_ue_package_recognise (&head);
}

static const char *
choose_file (const WgPackageIndex *index, GPtrArray *files, const char *name)
{
  const char *best = NULL;
  int best_rank = G_MAXINT;

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *stem = wg_path_dup_stem (files->pdata[i]);
      int rank = 2 * rank_language (index, files->pdata[i]) + !g_str_equal (stem, name);

      if (rank < best_rank && is_package (files->pdata[i]))
        {
          best = files->pdata[i];
          best_rank = rank;
        }
    }
  return best;
}

static void
warn_of_clashes (GPtrArray *files, const char *chosen, const char *name, WgProblems *warnings)
{
  for (guint i = 0; i < files->len; i++)
    if (files->pdata[i] != chosen && wg_text_case_equal (files->pdata[i], chosen))
      {
        g_autofree char *used = wg_path_display_name (chosen),
                        *other = wg_path_display_name (files->pdata[i]);

        wg_problems_add (warnings, WG_SEVERITY_WARNING, chosen, NULL, WG_NO_OFFSET,
                         _ ("%s and %s differ only in letter case. %s is used for the package %s; "
                            "remove the one that you do not mean."),
                         used, other, used, name);
      }
}

char *
wg_package_index_find (WgPackageIndex *index,
                       const char *name,
                       const char *beside,
                       WgProblems *warnings)
{
  g_return_val_if_fail (index != NULL && name != NULL && beside != NULL, NULL);

  g_autoptr (GPtrArray) paths = list_search_paths (index, beside);

  if (warnings != NULL)
    wg_problems_add_all (warnings, index->warnings);
  for (guint i = 0; i < paths->len; i++)
    {
      const SearchPath *path = paths->pdata[i];
      GPtrArray *files = g_hash_table_lookup (path->files, name);
      const char *chosen = files != NULL ? choose_file (index, files, name) : NULL;

      if (chosen == NULL)
        continue;
      warn_of_clashes (files, chosen, name, warnings);
      if (path->kind == PLACE_CACHE)
        wg_problems_add (warnings, WG_SEVERITY_WARNING, chosen, NULL, WG_NO_OFFSET,
                         _ ("The package %s is only in the download cache, where the game looks "
                            "only when a server asks for it. Extract it to install it."),
                         name);
      return path->kind == PLACE_DOWNLOADS ? wg_file_resolve (chosen) : g_strdup (chosen);
    }
  return NULL;
}

GPtrArray *
wg_package_index_list (WgPackageIndex *index, const char *beside)
{
  g_return_val_if_fail (index != NULL && beside != NULL, NULL);

  g_autoptr (GPtrArray) paths = list_search_paths (index, beside);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *all = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < paths->len; i++)
    {
      const SearchPath *path = paths->pdata[i];
      GHashTableIter iter;
      GPtrArray *files;

      if (path->kind == PLACE_DOWNLOADS || path->kind == PLACE_CACHE)
        continue;
      g_hash_table_iter_init (&iter, path->files);
      while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &files))
        for (guint j = 0; j < files->len; j++)
          if (g_hash_table_add (seen, files->pdata[j]))
            g_ptr_array_add (all, g_strdup (files->pdata[j]));
    }
  return all;
}
