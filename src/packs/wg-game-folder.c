#include "packs/wg-game-folder.h"

WgGameFolder *
wg_game_folder_new (const char *root)
{
  g_return_val_if_fail (root != NULL, NULL);

  return g_memdup2 (&(WgGameFolder){ g_strdup (root) }, sizeof (WgGameFolder));
}

void
wg_game_folder_free (WgGameFolder *folder)
{
  g_return_if_fail (folder != NULL);

  g_free (folder->root);
  g_free (folder);
}
