/* Takes any bytes as the pixels of a picture. The formats are static. */
#pragma once

#include "image/wg-texture.h"

typedef struct
{
  const char *name;
  int bytes; /* of a texel */
  WgColour (*decode) (const guint8 *bytes);
} WgByteFormat;

/* The list ends with a NULL name. */
extern const WgByteFormat wg_byte_formats[];

/* The name may be in any letter case. Returns NULL if there is no such format. */
const WgByteFormat *wg_byte_format_find (const char *name);

/* The new texture has no mips until they are added, largest first. `format` must be static. */
WgTexture *wg_byte_texture_new (WgSource *source, const char *name, const WgByteFormat *format);
void wg_byte_texture_add_mip (WgTexture *texture, int width, int height, const WgLocation *data);

/* Returns a new texture with `data` as rows of `width` texels: as many whole rows as there are, up
 * to `max_texels`. It asks for its alpha to be used. */
WgTexture *wg_byte_texture_open (const WgLocation *data,
                                 const char *name,
                                 const WgByteFormat *format,
                                 int width,
                                 gint64 max_texels,
                                 GError **error);
