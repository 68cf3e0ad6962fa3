#include "core/wg-game-files.h"

#include "base/wg-job.h"
#include "base/wg-path.h"

typedef struct
{
  WgPaletteFinder *palettes;
  GMutex mutex;
  GHashTable *search_paths; /* by the engine, and a map or any other file's folder */
} GameFiles;

G_LOCK_DEFINE_STATIC (choices);
static char *chosen_palettes[WG_N_GAME_PALETTES];

void
wg_game_files_choose_palette (WgGamePalette which, const char *path)
{
  g_return_if_fail (which < WG_N_GAME_PALETTES);

  G_LOCK (choices);
  g_free (chosen_palettes[which]);
  chosen_palettes[which] = g_strdup (path);
  G_UNLOCK (choices);
}

static gpointer
create (WgContext *context)
{
  GameFiles *files = g_new (GameFiles, 1);

  files->palettes = wg_palette_finder_new (wg_context_get_game_root (context));
  files->search_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                               (GDestroyNotify) wg_search_path_unref);
  g_mutex_init (&files->mutex);
  G_LOCK (choices);
  for (int which = 0; which < WG_N_GAME_PALETTES; which++)
    wg_palette_finder_set_fallback (files->palettes, which, chosen_palettes[which]);
  G_UNLOCK (choices);
  return files;
}

static void
game_files_free (gpointer data)
{
  GameFiles *files = data;

  wg_palette_finder_free (files->palettes);
  g_hash_table_unref (files->search_paths);
  g_mutex_clear (&files->mutex);
  g_free (files);
}

/* It is small, so a long job's scratch contexts share the original's. */
static GameFiles *
get_files (WgContext *context)
{
  static const WgServiceType type = { create, game_files_free };
  WgContext *original = wg_context_get_original (context);

  return original != NULL ? get_files (original) : wg_context_get_service (context, &type);
}

WgPaletteFinder *
wg_game_files_get_palettes (WgContext *context)
{
  g_return_val_if_fail (context != NULL, NULL);

  return get_files (context)->palettes;
}

WgSearchPath *
wg_game_files_dup_search_path (WgContext *context, WgGameEngine engine, const char *file)
{
  g_return_val_if_fail (context != NULL && file != NULL, NULL);

  GameFiles *files = get_files (context);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *key =
      g_strdup_printf ("%d %s", engine, wg_path_has_extension (file, "bsp") ? file : folder);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files->mutex);
  WgSearchPath *search = g_hash_table_lookup (files->search_paths, key);

  if (search == NULL)
    {
      g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();

      search = wg_search_order_make (engine, file, wg_context_get_game_root (context));
      g_hash_table_insert (files->search_paths, g_steal_pointer (&key), search);
    }
  return wg_search_path_ref (search);
}
