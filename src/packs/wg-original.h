/* A game's texture as the original that a replacement is made from and judged against. */
#pragma once

#include "image/wg-texture.h"
#include "unreal/wg-game.h"

/* Returns a new texture, which is what the package holds. It is masked if it has bMasked, or if the
 * game draws it masked anywhere. */
WgTexture *wg_original_open (WgGame *game, const WgExport *export, GError **error);
/* Returns a new sentence on why a texture without bMasked counts as masked, or NULL. */
char *wg_original_explain_mask (WgGame *game, const WgExport *export);
/* Returns a new hash of all that a texture shows, or NULL if it cannot be read. */
char *wg_original_hash (const WgTexture *texture);
