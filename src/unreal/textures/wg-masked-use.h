/* Which textures a game draws masked although they lack bMasked: on a surface, a mover, a face of a
 * mesh, a sprite or a font. The first call goes through the Used By index of every package, on
 * every core, and the answer is kept with the game. Any thread may ask. */
#pragma once

#include "unreal/wg-game.h"

/* Returns the name of a map or another package that draws the texture masked, or NULL. It is
 * borrowed from the game. */
const char *wg_masked_use_find (WgGame *game, const WgExport *texture);
