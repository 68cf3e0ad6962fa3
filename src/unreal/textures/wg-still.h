/* A procedural texture as the texture provider gives it: the picture at step max (PrimeCount, 48)
 * from seed 1. */
#pragma once

#include "unreal/textures/wg-unreal-texture.h"

/* Gives `texture` that picture as its one mip, and the palette that it is shown with. Each note on
 * it becomes a warning. Fails with WG_ERROR_MISSING if it would stay blank, as without a source. */
gboolean wg_still_fill_texture (
    WgTexture *texture, WgGame *game, const WgExport *export, WgProblems *warnings, GError **error);
