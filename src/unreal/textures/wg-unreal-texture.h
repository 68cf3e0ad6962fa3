/* An Unreal texture or palette export as a texture, whether its picture is stored or computed. */
#pragma once

#include "unreal/textures/wg-stored-texture.h"

/* Returns a new texture, which is always what the package holds. To show a texture, use
 * wg_pack_provide_texture (). Fails with WG_ERROR_NO_PIXELS for a sound texture that stores no
 * picture. */
WgTexture *wg_unreal_texture_open (WgGame *game,
                                   const WgExport *export,
                                   WgProblems *warnings,
                                   GError **error);
