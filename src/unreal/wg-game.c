#include "unreal/wg-game.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "base/wg-text.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

#define NEEDS_NAMED 3

struct _WgGame
{
  char *root;
  WgGame *original;       /* of a scratch copy, which uses its index */
  WgPackageIndex *index;  /* built on first use */
  gboolean replacing;     /* atomic */
  WgFireLibrary *library; /* found on first use */
  int chosen_engine;      /* atomic; a WgEngine, or -1 for the one that was recognised */
  GVariant *options;
  GMutex mutex;
  GHashTable *packages; /* by path */
  GRecMutex cache_mutex;
  GData *caches;
};

WgGame *
wg_game_new (const char *root)
{
  WgGame *game = g_atomic_rc_box_new0 (WgGame);

  game->root = g_strdup (root);
  game->chosen_engine = -1;
  game->packages =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) wg_ue_package_unref);
  g_mutex_init (&game->mutex);
  g_rec_mutex_init (&game->cache_mutex);
  return game;
}

WgGame *
wg_game_new_scratch (WgGame *original)
{
  g_return_val_if_fail (original != NULL, NULL);

  WgGame *game = wg_game_new (original->root);

  game->original = wg_game_ref (original);
  game->replacing = wg_game_get_replacing (original);
  return game;
}

WgGame *
wg_game_ref (WgGame *game)
{
  g_return_val_if_fail (game != NULL, NULL);

  return g_atomic_rc_box_acquire (game);
}

static void
game_clear (gpointer data)
{
  WgGame *game = data;

  g_clear_pointer (&game->index, wg_package_index_free);
  g_datalist_clear (&game->caches);
  g_rec_mutex_clear (&game->cache_mutex);
  g_hash_table_unref (game->packages);
  g_clear_pointer (&game->original, wg_game_unref);
  g_mutex_clear (&game->mutex);
  g_free (game->library);
  g_clear_pointer (&game->options, g_variant_unref);
  g_free (game->root);
}

void
wg_game_unref (WgGame *game)
{
  g_return_if_fail (game != NULL);

  g_atomic_rc_box_release_full (game, game_clear);
}

const char *
wg_game_get_root (WgGame *game)
{
  g_return_val_if_fail (game != NULL, NULL);

  return game->root;
}

static WgPackageIndex *
get_index (WgGame *game)
{
  if (game->original != NULL)
    return get_index (game->original);
  if (g_once_init_enter (&game->index))
    g_once_init_leave (&game->index, wg_package_index_new (game->root));
  return game->index;
}

const WgFireLibrary *
wg_game_get_fire_library (WgGame *game)
{
  g_return_val_if_fail (game != NULL, NULL);

  if (game->original != NULL)
    return wg_game_get_fire_library (game->original);
  if (g_once_init_enter (&game->library))
    {
      g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
      WgFireLibrary library = wg_fire_library_recognise (game->root);

      g_once_init_leave (&game->library, g_memdup2 (&library, sizeof library));
    }
  return game->library;
}

WgEngine
wg_game_get_engine (WgGame *game)
{
  g_return_val_if_fail (game != NULL, WG_ENGINE_UT436);

  if (game->original != NULL)
    return wg_game_get_engine (game->original);

  int chosen = g_atomic_int_get (&game->chosen_engine);
  return chosen >= 0 ? (WgEngine) chosen : wg_game_get_fire_library (game)->engine;
}

void
wg_game_set_engine (WgGame *game, WgEngine engine)
{
  g_return_if_fail (game != NULL && game->original == NULL && engine < WG_N_ENGINES);

  g_atomic_int_set (&game->chosen_engine, engine);
}

const char *
wg_game_get_ini (WgGame *game)
{
  return wg_package_index_get_ini (get_index (game));
}

/* Two threads may load one package at once. The first to finish wins. */
static WgUePackage *
remember (WgGame *game, const char *path, WgUePackage *loaded)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&game->mutex);
  /* In an archive, the path that was asked for may be spelled otherwise. */
  WgUePackage *known = g_hash_table_lookup (
      game->packages, loaded != NULL ? wg_source_get_path (loaded->source) : path);

  if (known != NULL || loaded == NULL)
    return known;
  g_hash_table_insert (game->packages, (gpointer) wg_source_get_path (loaded->source),
                       wg_ue_package_ref (loaded));
  return loaded;
}

WgUePackage *
wg_game_get_package (WgGame *game, const char *path, GError **error)
{
  WgUePackage *known = remember (game, path, NULL);

  if (known != NULL)
    return known;

  g_autoptr (WgSource) source = wg_file_open (path, error);
  g_autoptr (WgUePackage) loaded = source != NULL ? wg_ue_package_load (source) : NULL;
  if (loaded != NULL && g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
    return NULL;
  return remember (game, path, loaded);
}

GPtrArray *
wg_game_list_package_files (WgGame *game, const WgUePackage *package)
{
  g_autofree char *folder = g_path_get_dirname (wg_source_get_path (package->source));

  return wg_package_index_list (get_index (game), folder);
}

GPtrArray *
wg_game_load_packages (WgGame *game, WgProblems *problems, GCancellable *cancellable)
{
  g_return_val_if_fail (game != NULL, NULL);

  g_autoptr (GPtrArray) files = wg_game_list_files (game);
  g_autoptr (GHashTable) names =
      g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);
  GPtrArray *packages = g_ptr_array_new ();

  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autofree char *stem = wg_path_dup_stem (files->pdata[i]);
      g_autofree char *name = wg_text_from_bytes ((const guint8 *) stem, strlen (stem));
      g_autofree char *file =
          g_hash_table_add (names, g_strdup (name))
              ? wg_package_index_find (get_index (game), name, game->root ?: "", problems)
              : NULL;
      g_autoptr (GError) error = NULL;
      WgUePackage *package = file != NULL ? wg_game_get_package (game, file, &error) : NULL;
      const GError *failure = package == NULL ? error : package->errors[WG_UE_SECTION_HEADER] ?: package->errors[WG_UE_SECTION_EXPORTS];

      if (package != NULL)
        g_ptr_array_add (packages, package);
      if (failure != NULL)
        wg_problems_add (problems, WG_SEVERITY_WARNING, file, NULL, wg_error_get_offset (failure),
                         "%s", failure->message);
    }
  return packages;
}

GPtrArray *
wg_game_list_files (WgGame *game)
{
  g_return_val_if_fail (game != NULL, NULL);

  return wg_package_index_list (get_index (game), game->root ?: "");
}

WgUePackage *
wg_game_peek_package (WgGame *game, const char *path)
{
  g_return_val_if_fail (game != NULL && path != NULL, NULL);

  WgUePackage *known = remember (game, path, NULL);
  g_autoptr (WgSource) source = known == NULL ? wg_file_open (path, NULL) : NULL;

  return known != NULL    ? wg_ue_package_ref (known)
         : source != NULL ? wg_ue_package_load (source)
                          : NULL;
}

gpointer
wg_game_get_cache (WgGame *game, const WgGameCacheType *type)
{
  g_return_val_if_fail (game != NULL && type != NULL, NULL);

  if (type->is_shared && game->original != NULL)
    return wg_game_get_cache (game->original, type);

  gpointer cache = g_datalist_get_data (&game->caches, type->name);
  if (cache != NULL)
    return cache;

  /* What is kept for other jobs must not be cut short by this one's cancellation. */
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&game->cache_mutex);
  if (g_datalist_get_data (&game->caches, type->name) == NULL)
    g_datalist_set_data_full (&game->caches, type->name, type->create (game), type->free);
  return g_datalist_get_data (&game->caches, type->name);
}

gboolean
wg_game_get_replacing (WgGame *game)
{
  g_return_val_if_fail (game != NULL, FALSE);

  return g_atomic_int_get (&game->replacing);
}

void
wg_game_set_replacing (WgGame *game, gboolean replacing)
{
  g_return_if_fail (game != NULL);

  g_atomic_int_set (&game->replacing, replacing);
}

void
wg_game_set_options (WgGame *game, GVariant *options)
{
  g_return_if_fail (game != NULL && game->options == NULL);

  game->options = options != NULL ? g_variant_ref (options) : NULL;
}

GVariant *
wg_game_dup_option (WgGame *game, const char *name, const GVariantType *type)
{
  g_return_val_if_fail (game != NULL && name != NULL, NULL);

  return game->options != NULL ? g_variant_lookup_value (game->options, name, type) : NULL;
}

static char *
find_file (WgGame *game, const WgUePackage *from, const char *name, WgProblems *warnings)
{
  g_autofree char *folder = g_path_get_dirname (wg_source_get_path (from->source));

  return wg_package_index_find (get_index (game), name, folder, warnings);
}

static char *
dup_denial (WgGame *game, const WgUePackage *from, const char *name)
{
  return wg_sandbox_dup_denial (wg_source_get_path (from->source), game->root, name);
}

/* Some imports name outer groups that their package lacks. The innermost ones then decide. */
int
wg_game_find_import (const WgUePackage *package, const char *path, const char *class_name)
{
  int exact = wg_ue_package_find (package, path, class_name, 0), found = 0, matches = 0;

  if (exact != 0)
    return exact;
  for (const char *dot = strchr (path, '.'); dot != NULL; dot = strchr (dot + 1, '.'))
    for (int next = 0; (next = wg_ue_package_find (package, dot + 1, class_name, next)) != 0;
         matches++)
      found = next;
  return matches == 1 ? found : 0;
}

gboolean
wg_game_resolve (WgGame *game,
                 WgUePackage *package,
                 int reference,
                 WgExport *target,
                 WgProblems *warnings,
                 GError **error)
{
  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

  *target = (WgExport){ package, reference };
  if (reference > 0)
    return TRUE;
  if (entry->error != NULL)
    {
      g_propagate_error (error, g_error_copy (entry->error));
      return FALSE;
    }

  const WgUeEntry *root = wg_ue_package_get_import_root (package, reference);
  g_autofree char *file = find_file (game, package, root->name, warnings);
  g_autofree char *denial = file == NULL ? dup_denial (game, package, root->name) : NULL;
  if (denial != NULL)
    return wg_fail (error, WG_ERROR_MISSING, "%s", denial);
  if (file == NULL)
    return wg_fail (
        error, WG_ERROR_MISSING,
        _ ("%s is in the package %s, which is missing. Add that package to the game’s folders."),
        entry->path, root->name);

  target->package = wg_game_get_package (game, file, error);
  if (target->package == NULL)
    return FALSE;
  /* An import of the package itself has no export. */
  target->reference =
      entry == root
          ? 0
          : wg_game_find_import (target->package,
                                 entry->path + MIN (strlen (entry->path), strlen (root->name) + 1),
                                 entry->class_name);
  if (target->reference == 0 && entry != root)
    return wg_fail (error, WG_ERROR_MISSING,
                    _ ("%s has no %s called %s. It may be another version of that package."),
                    wg_source_get_name (target->package->source), entry->class_name, entry->path);
  return TRUE;
}

static void
dependency_clear (gpointer data)
{
  WgDependency *dependency = data;

  g_free (dependency->file);
  g_ptr_array_unref (dependency->needs);
}

static void
warn_of_missing (const WgUePackage *package, const WgDependency *dependency, WgProblems *warnings)
{
  g_autoptr (GString) needs = g_string_new (NULL);

  for (guint i = 0; i < MIN (dependency->needs->len, NEEDS_NAMED); i++)
    g_string_append_printf (needs, "%s%s", i > 0 ? ", " : "",
                            (const char *) dependency->needs->pdata[i]);
  if (dependency->needs->len > NEEDS_NAMED)
    /* Translators: this ends a list of names. */
    g_string_append_printf (needs, _ (" and %u more"), dependency->needs->len - NEEDS_NAMED);
  wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (package->source), NULL,
                   WG_NO_OFFSET,
                   _ ("The package %s is missing; it is needed for %s. Put it in the game’s "
                      "folders, or beside this file."),
                   dependency->name, needs->len > 0 ? needs->str : _ ("nothing but its name"));
}

GArray *
wg_game_list_dependencies (WgGame *game, const WgUePackage *package, WgProblems *warnings)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (WgDependency));
  g_autoptr (GHashTable) positions = g_hash_table_new (wg_text_case_hash, wg_text_case_equal);

  g_array_set_clear_func (list, dependency_clear);
  for (int reference = -1; reference >= -(int) package->imports->len; reference--)
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);
      const WgUeEntry *root = wg_ue_package_get_import_root (package, reference);

      if (root->error != NULL || !wg_ue_entry_is_a (root, "Package") ||
          wg_text_case_equal (root->name, "None"))
        continue;
      if (!g_hash_table_contains (positions, root->name))
        {
          WgDependency added = {
            root->name,
            find_file (game, package, root->name, warnings),
            g_ptr_array_new (),
            wg_text_case_equal (root->name, "Core") || wg_text_case_equal (root->name, "Engine") ||
                wg_text_case_equal (root->name, "Fire"),
          };

          g_hash_table_insert (positions, (gpointer) root->name, GUINT_TO_POINTER (list->len));
          g_array_append_val (list, added);
        }

      WgDependency *dependency = &g_array_index (
          list, WgDependency, GPOINTER_TO_UINT (g_hash_table_lookup (positions, root->name)));
      if (!wg_ue_entry_is_a (entry, "Package"))
        {
          g_ptr_array_add (dependency->needs, entry->path);
          dependency->is_engine_code &= wg_ue_entry_is_a (entry, "Class");
        }
    }

  for (guint i = 0; i < list->len; i++)
    {
      const WgDependency *dependency = &g_array_index (list, WgDependency, i);

      if (dependency->file != NULL || dependency->is_engine_code)
        continue;

      g_autofree char *denial = dup_denial (game, package, dependency->name);
      if (denial != NULL)
        wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (package->source), NULL,
                         WG_NO_OFFSET, "%s", denial);
      else
        warn_of_missing (package, dependency, warnings);
    }
  return list;
}

const WgUeEntry *
wg_export_get_entry (const WgExport *export)
{
  g_return_val_if_fail (export != NULL, NULL);

  return wg_ue_package_get_entry (export->package, export->reference);
}

char *
wg_export_dup_full_path (const WgExport *export)
{
  g_return_val_if_fail (export != NULL, NULL);

  return g_strjoin (".", export->package->name,
                    export->reference != 0 ? wg_export_get_entry (export)->path : NULL, NULL);
}
