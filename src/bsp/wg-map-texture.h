/* The pictures in maps: embedded textures and the wave sheet. */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "core/wg-game-files.h"

/* Its alpha is as stored, and it asks not to be masked. */
WgTexture *wg_map_texture_open_waves (const WgBsp *bsp, WgProblems *warnings, GError **error);
void wg_map_texture_check_waves (const WgTexture *texture,
                                 const WgImage *image,
                                 WgProblems *warnings);
/* A Quake map's texture gets its colours from `palettes`. */
WgTexture *wg_map_texture_open_embedded (const WgBsp *bsp,
                                         const WgLocation *lump,
                                         guint slot,
                                         WgPaletteFinder *palettes,
                                         GError **error);
/* Returns the WADs in which to find, by name, the textures that a Quake or GoldSrc map only names.
 * It may block. */
WgSearchPath *wg_map_texture_find_wads (const WgBsp *bsp, WgContext *context);
