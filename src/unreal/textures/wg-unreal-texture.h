/* An Unreal texture or palette export as a texture, its palette found wherever it lies. */
#pragma once

#include "image/wg-texture.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-game.h"

/* Always what the package holds. To show a texture, use wg_pack_provide_texture ().
 * Fails with WG_ERROR_NO_PIXELS for a sound texture that stores no picture. */
WgTexture *wg_unreal_texture_open (WgGame *game,
                                   const WgExport *export,
                                   WgProblems *warnings,
                                   GError **error);
/* Gives `texture` the palette that `owner` names. */
gboolean wg_unreal_texture_load_palette (WgTexture *texture,
                                         WgGame *game,
                                         const WgUeObject *owner,
                                         WgProblems *warnings,
                                         GError **error);
