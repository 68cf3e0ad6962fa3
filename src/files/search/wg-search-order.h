/* The order in which the games of each engine search their folders and archives. These functions
 * list folders, and so may block. */
#pragma once

#include "files/search/wg-search-path.h"

typedef enum
{
  WG_ENGINE_QUAKE, /* and Hexen II */
  WG_ENGINE_GOLDSRC,
  WG_ENGINE_QUAKE2,
  WG_ENGINE_QUAKE3,
  WG_ENGINE_SOURCE, /* and Respawn's games, which are told by the names of their archives */
} WgGameEngine;

/* Returns the search path of the game that `file` lies in: the pakfile of a Source map, the game or
 * mod folder around the file, and then the base game's folder. An archive around the file that the
 * game would not open comes first, and the file's own folder last. `game_root` may be NULL, or else
 * is a further game folder or the folder above one. */
WgSearchPath *wg_search_order_make (WgGameEngine which, const char *file, const char *game_root);

/* Returns the WADs in which a GoldSrc map's textures are found by their names: those of `wad_key`,
 * which is worldspawn's `wad` and may be NULL, and then any other in `game`. */
WgSearchPath *wg_search_order_make_for_wads (const WgSearchPath *game, const char *wad_key);
