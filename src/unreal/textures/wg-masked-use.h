/* Which textures a game draws masked although they lack bMasked. The first call reads every map of
 * the game, on every core, and the answer is kept with the game. Any thread may ask. */
#pragma once

#include "unreal/wg-game.h"

/* Returns the name of a map that draws the texture masked, or NULL. It is borrowed from the game.
 */
const char *wg_masked_use_find (WgGame *game, const WgExport *texture);
