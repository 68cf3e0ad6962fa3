/* The formats of a VTF's texels, by their numbers. They are static. */
#pragma once

#include "image/wg-texture.h"

typedef struct _WgVtfTexels WgVtfTexels;

/* Returns NULL for a number that is of no format that we decode. */
const WgVtfTexels *wg_vtf_texels_find (int number);
const char *wg_vtf_texels_get_name (const WgVtfTexels *texels);
/* Whether it has more than eight bits a channel, which are not all shown. */
gboolean wg_vtf_texels_are_deep (const WgVtfTexels *texels);
guint64 wg_vtf_texels_count_bytes (const WgVtfTexels *texels, int width, int height);

/* The new texture has no mips until they are added, largest first. */
WgTexture *wg_vtf_texels_new_texture (const WgVtfTexels *texels,
                                      WgSource *source,
                                      const char *name);
void wg_vtf_texels_add_mip (
    const WgVtfTexels *texels, WgTexture *texture, int width, int height, const WgLocation *data);
