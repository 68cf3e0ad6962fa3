/* The capability of a folder that lies in an Unreal game. The inspection owns it. */
#pragma once

#include "core/wg-inspection.h"

typedef struct
{
  char *root;
} WgGameFolder;

WgGameFolder *wg_game_folder_new (const char *root);
void wg_game_folder_free (WgGameFolder *folder);

WG_DEFINE_CAPABILITY (WgGameFolder, game_folder, wg_game_folder_free)
