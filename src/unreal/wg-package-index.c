#include "unreal/wg-package-index.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "unreal/package/wg-ue-ini.h"
#include "unreal/package/wg-ue-package.h"

#include <glib/gi18n.h>

static const char *const game_folders[] = { "System", "Maps", "Textures", "Sounds", "Music" };
static const char *const package_extensions[] = { "u",   "unr", "dx",  "run", "utx", "uax",
                                                  "umx", "ums", "usa", "uxx", "ukx" };

/* One search path, with the files that it matched. */
typedef struct
{
  char *folder;
  GHashTable *files; /* package name, blind to case -> GPtrArray of paths */
} SearchPath;

struct _WgPackageIndex
{
  char *ini;
  char *language;
  WgProblems *warnings; /* of ini files that could not be read */
  GPtrArray *paths;
  GMutex mutex;
  GHashTable *neighbourhoods; /* folder -> SearchPath, for files outside the game's folders */
};

static gboolean
is_one_of (const char *text, const char *const *list, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (wg_text_equal_blind (text, list[i]))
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
  g_autofree char *path = wg_path_find (parent, relative);

  return path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR) ? g_steal_pointer (&path) : NULL;
}

static GPtrArray *
list_files (const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_path_list (folder, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      if (!entry->is_folder)
        g_ptr_array_add (paths, g_build_filename (folder, entry->name, NULL));
    }
  return paths;
}

char *
wg_package_index_find_root (const char *path)
{
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  enum
  {
    LEVELS = 3
  };
  g_autofree char *folder = g_canonicalize_filename (path, NULL);

  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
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

      folder = g_path_get_dirname (child);
      if (is_one_of (name, game_folders, G_N_ELEMENTS (game_folders)))
        return g_steal_pointer (&folder);

      g_autoptr (WgUeIni) ini = wg_ue_ini_find (folder, NULL, NULL);
      if (ini != NULL)
        return g_steal_pointer (&folder);
    }
  return NULL;
}

static void
search_path_free (gpointer data)
{
  SearchPath *path = data;

  g_hash_table_unref (path->files);
  g_free (path->folder);
  g_free (path);
}

/* A NULL extension takes any that packages have. */
static SearchPath *
search_path_new (const char *folder, const char *extension)
{
  g_autoptr (GPtrArray) files = list_files (folder);
  SearchPath *path = g_new (SearchPath, 1);

  path->folder = g_strdup (folder);
  path->files = g_hash_table_new_full (wg_text_hash_blind, wg_text_equal_blind, g_free,
                                       (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < files->len; i++)
    {
      const char *file = files->pdata[i];

      if (extension != NULL
              ? !wg_text_equal_blind (wg_package_index_get_plain_extension (file), extension) &&
                    !wg_text_equal_blind (wg_path_get_extension (file), extension)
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
    g_ptr_array_add (index->paths, search_path_new (folder, extension));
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
  WgPackageIndex *index = g_new0 (WgPackageIndex, 1);

  g_mutex_init (&index->mutex);
  index->warnings = wg_problems_new ();
  index->paths = g_ptr_array_new_with_free_func (search_path_free);
  index->neighbourhoods = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, search_path_free);
  if (root != NULL)
    add_game_paths (index, root);
  return index;
}

void
wg_package_index_free (WgPackageIndex *index)
{
  g_return_if_fail (index != NULL);

  g_hash_table_unref (index->neighbourhoods);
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

static GPtrArray *
list_search_paths (WgPackageIndex *index, const char *beside)
{
  GPtrArray *paths = g_ptr_array_new ();
  gboolean is_known = FALSE;

  g_ptr_array_extend (paths, index->paths, NULL, NULL);
  for (guint i = 0; i < paths->len; i++)
    is_known |= g_str_equal (((SearchPath *) paths->pdata[i])->folder, beside);
  if (is_known)
    return paths;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&index->mutex);
  SearchPath *own = g_hash_table_lookup (index->neighbourhoods, beside);
  if (own == NULL)
    {
      own = search_path_new (beside, NULL);
      g_hash_table_insert (index->neighbourhoods, own->folder, own);
    }
  g_ptr_array_insert (paths, 0, own);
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
  return wg_text_equal_blind (language, index->language ?: "int") ? 0
         : wg_text_equal_blind (language, "int")                  ? 2
                                                                  : 3;
}

/* An extension can mislead: .usa is a saved game in one place and plain text in another. */
static gboolean
is_package (const char *file)
{
  g_autoptr (WgSource) source = wg_source_open (file, NULL);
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
    if (files->pdata[i] != chosen && wg_text_equal_blind (files->pdata[i], chosen))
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
  g_autoptr (GPtrArray) paths = list_search_paths (index, beside);

  if (warnings != NULL)
    wg_problems_add_all (warnings, index->warnings);
  for (guint i = 0; i < paths->len; i++)
    {
      GPtrArray *files = g_hash_table_lookup (((SearchPath *) paths->pdata[i])->files, name);
      const char *chosen = files != NULL ? choose_file (index, files, name) : NULL;

      if (chosen != NULL)
        {
          warn_of_clashes (files, chosen, name, warnings);
          return g_strdup (chosen);
        }
    }
  return NULL;
}

GPtrArray *
wg_package_index_list (WgPackageIndex *index, const char *beside)
{
  g_autoptr (GPtrArray) paths = list_search_paths (index, beside);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *all = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < paths->len; i++)
    {
      GHashTableIter iter;
      GPtrArray *files;

      g_hash_table_iter_init (&iter, ((SearchPath *) paths->pdata[i])->files);
      while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &files))
        for (guint j = 0; j < files->len; j++)
          if (g_hash_table_add (seen, files->pdata[j]))
            g_ptr_array_add (all, g_strdup (files->pdata[j]));
    }
  return all;
}
