/* Makes a texture chooser offer the textures of a whole game, even if only one file is open. */
#pragma once

#include "shell/widgets/wg-texture-chooser.h"
#include "unreal/wg-game.h"

/* It offers, as object nodes of `game`, the textures that `package` could refer to, and no others.
 * It takes a reference on `game`. If that is NULL, it offers what is open again. */
void wg_game_textures_offer (WgTextureChooser *chooser, WgGame *game, WgUePackage *package);
