/* Which packages a level's surfaces are waiting for. The caller owns the result. */
#pragma once

#include "unreal/levels/wg-unreal-world.h"

/* Names those of the missing textures, the most used first, and says what to do. Returns NULL if no
 * texture is missing. */
char *wg_unreal_world_describe_needs (const WgUnrealWorld *world);
