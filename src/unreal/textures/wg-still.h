/* A procedural texture as a still picture: the one at step max (PrimeCount, 48) from seed 1. */
#pragma once

#include "unreal/textures/wg-stored-texture.h"

/* Returns a new texture with that picture as its one mip. Each note on it becomes a warning. Fails
 * with WG_ERROR_MISSING if it would stay blank, as it does without a source. */
WgTexture *wg_still_open (WgGame *game,
                          const WgUeObject *object,
                          WgProblems *warnings,
                          GError **error);
/* Returns that picture over the test pattern, marked as a stand-in, if an input of the texture is
 * missing. Otherwise it returns NULL. It is only for thumbnails. */
WgTexture *wg_still_open_over_pattern (WgGame *game, const WgExport *export);
