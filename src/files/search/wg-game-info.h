/* Where a Source game looks for its files, as its gameinfo.txt says, and where Respawn's do. */
#pragma once

#include "base/wg-key-values.h"
#include "files/search/wg-search-path.h"

/* Returns the pairs of the file called `name` in `folder`, or NULL if it cannot be read. */
WgKeyValue *wg_game_info_read (const char *folder, const char *name);
/* Returns the paths of the Steam libraries that the libraryfolders.vdf in `folder` names, if any.
 */
GStrv wg_game_info_list_libraries (const char *folder);

/* Appends the places of the game or mod in `folder`. `file` is what the search is made for. */
void wg_game_info_add_places (WgSearchPath *search, const char *folder, const char *file);
