/* The pictures in maps: embedded textures and the wave sheet. */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "image/wg-texture.h"

/* Its alpha is as stored, and it asks not to be masked. */
WgTexture *wg_map_texture_open_waves (const WgBsp *bsp, WgProblems *warnings, GError **error);
void wg_map_texture_check_waves (const WgTexture *texture,
                                 const WgImage *image,
                                 WgProblems *warnings);
/* GAME_ROOT, which may be NULL, is one more place to look for Quake's palette. */
WgTexture *wg_map_texture_open_embedded (
    const WgBsp *bsp, const WgLocation *lump, guint slot, const char *game_root, GError **error);
