/* The capability of a folder that lies in an Unreal game. The inspection owns it. */
#pragma once

#include "core/wg-inspection.h"
#include "unreal/textures/wg-target.h"

typedef struct
{
  char *root;
  WgTarget target;    /* the one that its files suggest, */
  const char *reason; /* and a static sentence on why */
} WgGameFolder;

/* This lists the game's System folder. */
WgGameFolder *wg_game_folder_new (const char *root);
void wg_game_folder_free (WgGameFolder *folder);

WG_DEFINE_CAPABILITY (WgGameFolder, game_folder, wg_game_folder_free)
