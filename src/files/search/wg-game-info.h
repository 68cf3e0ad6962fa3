/* Where a Source game looks for its files, as its gameinfo.txt says, and where Respawn's do. */
#pragma once

#include "base/wg-key-values.h"
#include "files/search/wg-search-path.h"

/* Returns the pairs of the file called `name` in `folder`, or NULL if it cannot be read. */
WgKeyValue *wg_game_info_read (const char *folder, const char *name);

/* Appends the places of the game or mod in `folder`. `file` is what the search is made for. */
void wg_game_info_add_places (WgSearchPath *search, const char *folder, const char *file);
