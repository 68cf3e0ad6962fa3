/* The games that the open files belong to. One folder may hold several games, so each file finds
 * its own, unless the context names one for all. Any thread may use this. */
#pragma once

#include "core/wg-context.h"
#include "unreal/wg-game.h"

/* The game of the files in `folder`. It is borrowed from the context. */
WgGame *wg_games_get_for_folder (WgContext *context, const char *folder);
WgGame *wg_games_get_for_file (WgContext *context, const char *path);
