/* The pictures and palettes that a package stores, as textures. Nothing here is simulated or
 * replaced. Arguments are borrowed, and `warnings` may be NULL. */
#pragma once

#include "image/wg-texture.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-game.h"

/* The palette entry that a masked surface leaves out. */
#define WG_UNREAL_MASK_INDEX 0

/* Returns a new texture for a palette or a texture. Fails with WG_ERROR_NO_PIXELS for a sound
 * object that stores no picture. */
WgTexture *wg_stored_texture_open (WgGame *game,
                                   const WgUeObject *object,
                                   WgProblems *warnings,
                                   GError **error);
/* Gives `texture` the palette that `owner` names, wherever that lies. */
gboolean wg_stored_texture_load_palette (WgTexture *texture,
                                         WgGame *game,
                                         const WgUeObject *owner,
                                         WgProblems *warnings,
                                         GError **error);
