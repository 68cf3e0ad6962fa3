/* Textures whose texels are colours, plain or in blocks: DDS files, and whatever a package stores
 * in a format other than P8. */
#pragma once

#include "image/dds/wg-dds.h"
#include "image/wg-texture.h"

/* The new texture has no mips until they are added, largest first. */
WgTexture *wg_direct_texture_new (WgSource *source,
                                  const char *name,
                                  const char *format_name,
                                  const WgPixelFormat *pixels);
void wg_direct_texture_add_mip (
    WgTexture *texture, int width, int height, guint64 row_bytes, const WgLocation *data);
gboolean wg_texture_is_direct (const WgTexture *texture);
/* Decodes `height` rows from `top`, a multiple of the block's side, past the cache. */
gboolean wg_direct_texture_read_rows (
    const WgTexture *texture, int level, int top, int height, WgColour *out, GError **error);

/* Returns a new texture. `dds`, if not NULL, receives the header. A file of another format is named
 * in the error. */
WgTexture *wg_dds_texture_open (WgSource *source, WgDds *dds, WgProblems *warnings, GError **error);
