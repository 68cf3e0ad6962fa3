/* What an object uses, and what uses it, as far as tagged properties and imports tell. */
#pragma once

#include "unreal/wg-game.h"

typedef struct
{
  /* The object at the other end. Its reference is 0 for a package that imports ours without any
   * property naming it, and its package is NULL if it cannot be found. */
  WgExport export;
  char *path;
  char *property; /* NULL when no property is involved */
} WgReference;

/* Both give an array of WgReference. Finding users reads every package of the game. */
GArray *wg_references_list_used (WgGame *game, const WgExport *export);
GArray *wg_references_list_users (WgGame *game, const WgExport *export, GCancellable *cancellable);
