#include "unreal/wg-games.h"

struct _WgGames
{
  char *root;
  WgGames *original; /* of a scratch copy */
  gboolean replacing;
  GMutex mutex;
  GHashTable *by_root; /* owns the games; "" is for files in no game */
  GHashTable *by_folder;
};

WgGames *
wg_games_new (const char *root)
{
  WgGames *games = g_atomic_rc_box_new0 (WgGames);

  games->root = root != NULL ? g_canonicalize_filename (root, NULL) : NULL;
  games->by_root =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) wg_game_unref);
  games->by_folder = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_mutex_init (&games->mutex);
  return games;
}

WgGames *
wg_games_new_scratch (WgGames *original)
{
  WgGames *games = wg_games_new (original->root);

  games->original = wg_games_ref (original);
  return games;
}

WgGames *
wg_games_ref (WgGames *games)
{
  return g_atomic_rc_box_acquire (games);
}

static void
games_clear (gpointer data)
{
  WgGames *games = data;

  g_hash_table_unref (games->by_folder);
  g_hash_table_unref (games->by_root);
  g_clear_pointer (&games->original, wg_games_unref);
  g_mutex_clear (&games->mutex);
  g_free (games->root);
}

void
wg_games_unref (WgGames *games)
{
  g_atomic_rc_box_release_full (games, games_clear);
}

void
wg_games_set_replacing (WgGames *games, gboolean replacing)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&games->mutex);

  games->replacing = replacing;
}

WgGame *
wg_games_get_for_folder (WgGames *games, const char *folder)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&games->mutex);
  WgGame *game = g_hash_table_lookup (games->by_folder, folder);

  if (game != NULL)
    return game;

  WgGame *original =
      games->original != NULL ? wg_games_get_for_folder (games->original, folder) : NULL;
  g_autofree char *root = original != NULL      ? g_strdup (wg_game_get_root (original))
                          : games->root != NULL ? g_strdup (games->root)
                                                : wg_package_index_find_root (folder);
  game = g_hash_table_lookup (games->by_root, root ?: "");
  if (game == NULL)
    {
      game = original != NULL ? wg_game_new_scratch (original) : wg_game_new (root);
      if (original == NULL)
        wg_game_set_replacing (game, games->replacing);
      g_hash_table_insert (games->by_root, g_strdup (root ?: ""), game);
    }
  g_hash_table_insert (games->by_folder, g_strdup (folder), game);
  return game;
}

WgGame *
wg_games_get_for_file (WgGames *games, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return wg_games_get_for_folder (games, folder);
}

const char *
wg_games_get_root (WgGames *games)
{
  return games->root;
}
