/* What one document has found out about the Quake and Source games that its files lie in: where
 * each looks for its files, and its palette. Any thread may call these, and they may block. */
#pragma once

#include "core/wg-context.h"
#include "files/search/wg-search-order.h"
#include "image/wg-palette-finder.h"

/* The finder is borrowed, and lives as long as the context. */
WgPaletteFinder *wg_game_files_get_palettes (WgContext *context);
/* Returns a new reference to the search path for `file`, as wg_search_order_make () gives it. */
WgSearchPath *wg_game_files_dup_search_path (WgContext *context,
                                             WgGameEngine engine,
                                             const char *file);

/* Names the file to use where a game's own palette is not found, for every document that is opened
 * from now on. `path` may be NULL for none. It does not block. */
void wg_game_files_choose_palette (WgGamePalette which, const char *path);
