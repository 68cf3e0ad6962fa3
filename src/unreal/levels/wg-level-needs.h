/* Which packages a level's surfaces are waiting for. */
#pragma once

#include "unreal/levels/wg-level.h"

/* Names those of the missing textures, the most worn first, and says what to do. NULL if no texture
 * is missing. */
char *wg_level_describe_needs (const WgLevel *level);
