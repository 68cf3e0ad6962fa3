/* The games that the open files belong to. One folder may hold several games, so each file finds
 * its own. Any thread may use this. */
#pragma once

#include "unreal/wg-game.h"

typedef struct _WgGames WgGames;

/* With a ROOT, every file belongs to the game there, wherever it lies. */
WgGames *wg_games_new (const char *root);
/* Its games are scratch copies of ORIGINAL's. */
WgGames *wg_games_new_scratch (WgGames *original);
WgGames *wg_games_ref (WgGames *games);
void wg_games_unref (WgGames *games);

/* NULL if none was given. */
const char *wg_games_get_root (WgGames *games);
/* Whether DDS replacements apply, in every game that is first asked for from now on. */
void wg_games_set_replacing (WgGames *games, gboolean replacing);

/* The game of the files in FOLDER, borrowed. */
WgGame *wg_games_get_for_folder (WgGames *games, const char *folder);
WgGame *wg_games_get_for_file (WgGames *games, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGames, wg_games_unref)
