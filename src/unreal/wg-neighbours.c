#include "unreal/wg-neighbours.h"

#include "base/wg-parallel.h"

typedef struct
{
  WgGame *game;
  GPtrArray *files;
  WgUePackage **loaded;
} Loading;

static void
load_one (guint index, gpointer data)
{
  Loading *loading = data;

  loading->loaded[index] = wg_game_get_package (loading->game, loading->files->pdata[index], NULL);
}

GPtrArray *
wg_neighbours_load (WgGame *game, WgUePackage *package, GCancellable *cancellable)
{
  g_return_val_if_fail (game != NULL && package != NULL, NULL);

  g_autoptr (GPtrArray) files = wg_game_list_package_files (game, package);
  g_autofree WgUePackage **loaded = g_new0 (WgUePackage *, files->len);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *packages = g_ptr_array_new ();

  wg_parallel_for (files->len, load_one, &(Loading){ game, files, loaded }, NULL, cancellable);
  g_ptr_array_add (packages, package);
  for (guint i = 0; i < files->len; i++)
    if (loaded[i] != NULL && loaded[i] != package && g_hash_table_add (seen, loaded[i]))
      g_ptr_array_add (packages, loaded[i]);
  return packages;
}
