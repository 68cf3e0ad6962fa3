/* The pictures in maps: embedded textures, the wave sheet, and any bytes taken as pixels. */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "image/wg-texture.h"

typedef struct
{
  const char *name;
  int bytes; /* of a texel */
  WgColour (*decode) (const guint8 *bytes);
} WgPixelFormat;

/* Ends with a NULL name. */
extern const WgPixelFormat wg_pixel_formats[];

/* By name, in any letter case; NULL if there is none. */
const WgPixelFormat *wg_pixel_format_find (const char *name);

/* `data` as rows of `width` texels: as many whole rows as there are, up to `max_texels`. It asks
 * for its alpha to be used. */
WgTexture *wg_map_texture_open_bytes (const WgLocation *data,
                                      const char *name,
                                      const WgPixelFormat *format,
                                      int width,
                                      gint64 max_texels,
                                      GError **error);
/* Its alpha is as stored, and it asks not to be masked. */
WgTexture *wg_map_texture_open_waves (const WgBsp *bsp, WgProblems *warnings, GError **error);
void wg_map_texture_check_waves (const WgTexture *texture,
                                 const WgImage *image,
                                 WgProblems *warnings);
/* GAME_ROOT, which may be NULL, is one more place to look for Quake's palette. */
WgTexture *wg_map_texture_open_embedded (
    const WgBsp *bsp, const WgLocation *lump, guint slot, const char *game_root, GError **error);
