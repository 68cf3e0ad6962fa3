/* The AnimNext chains of a game. The first call reads the tables of all its packages, since a chain
 * may come in from any. Results are borrowed from the game, and any thread may ask. */
#pragma once

#include "unreal/wg-game.h"

/* Returns the chains that a texture is a frame of, each a GArray of WgExport, or NULL if there is
 * none. There are several where chains run into one another. */
const GPtrArray *wg_animations_get_chains (WgGame *game, const WgExport *frame);
/* Returns the start of the first of those chains, or NULL. */
const WgExport *wg_animations_get_first_frame (WgGame *game, const WgExport *frame);
