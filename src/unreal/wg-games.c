#include "unreal/wg-games.h"

typedef struct
{
  GMutex mutex;
  GHashTable *by_root; /* owns the games; "" is for files in no game */
  GHashTable *by_folder;
} Games;

static gpointer
games_new (WgContext *context)
{
  Games *games = g_new0 (Games, 1);

  games->by_root =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) wg_game_unref);
  games->by_folder = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_mutex_init (&games->mutex);
  return games;
}

static void
games_free (gpointer data)
{
  g_autofree Games *games = data;

  g_hash_table_unref (games->by_folder);
  g_hash_table_unref (games->by_root);
  g_mutex_clear (&games->mutex);
}

WgGame *
wg_games_get_for_folder (WgContext *context, const char *folder)
{
  g_return_val_if_fail (context != NULL && folder != NULL, NULL);

  static const WgServiceType service = { games_new, games_free };
  Games *games = wg_context_get_service (context, &service);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&games->mutex);
  WgGame *game = g_hash_table_lookup (games->by_folder, folder);

  if (game != NULL)
    return game;

  WgContext *parent = wg_context_get_original (context);
  WgGame *original = parent != NULL ? wg_games_get_for_folder (parent, folder) : NULL;
  g_autofree char *root =
      original != NULL
          ? g_strdup (wg_game_get_root (original))
          : g_strdup (wg_context_get_game_root (context)) ?: wg_package_index_find_root (folder);
  game = g_hash_table_lookup (games->by_root, root ?: "");
  if (game == NULL)
    {
      game = original != NULL ? wg_game_new_scratch (original) : wg_game_new (root);
      if (original == NULL)
        wg_game_set_replacing (game, wg_context_get_replacing (context));
      wg_game_set_options (game, wg_context_get_options (context));
      g_hash_table_insert (games->by_root, g_strdup (root ?: ""), game);
    }
  g_hash_table_insert (games->by_folder, g_strdup (folder), game);
  return game;
}

WgGame *
wg_games_get_for_file (WgContext *context, const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autofree char *folder = g_path_get_dirname (path);
  return wg_games_get_for_folder (context, folder);
}
