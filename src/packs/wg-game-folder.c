#include "packs/wg-game-folder.h"

WgGameFolder *
wg_game_folder_new (const char *root)
{
  g_return_val_if_fail (root != NULL, NULL);

  WgGameFolder *folder = g_new (WgGameFolder, 1);

  folder->root = g_strdup (root);
  folder->target = wg_target_suggest (root, &folder->reason);
  return folder;
}

void
wg_game_folder_free (WgGameFolder *folder)
{
  g_return_if_fail (folder != NULL);

  g_free (folder->root);
  g_free (folder);
}
