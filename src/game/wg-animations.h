/* The AnimNext chains that start in one package. Once built it never changes. */
#pragma once

#include "game/wg-game.h"

typedef struct _WgAnimations WgAnimations;

/* Reads the properties of every texture in PACKAGE. */
WgAnimations *wg_animations_new (WgGame *game, WgUePackage *package);
void wg_animations_free (WgAnimations *animations);
/* The chains that a texture is a frame of, each a GArray of WgExport, or NULL if there is none.
 * There are several where chains run into one another. */
const GPtrArray *wg_animations_get_chains (const WgAnimations *animations, int reference);
