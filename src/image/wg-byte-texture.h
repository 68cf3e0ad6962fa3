/* Any bytes, taken as the pixels of a picture. */
#pragma once

#include "image/wg-texture.h"

typedef struct
{
  const char *name;
  int bytes; /* of a texel */
  WgColour (*decode) (const guint8 *bytes);
} WgByteFormat;

/* Ends with a NULL name. */
extern const WgByteFormat wg_byte_formats[];

/* By name, in any letter case; NULL if there is none. */
const WgByteFormat *wg_byte_format_find (const char *name);

/* `data` as rows of `width` texels: as many whole rows as there are, up to `max_texels`. It asks
 * for its alpha to be used. */
WgTexture *wg_byte_texture_open (const WgLocation *data,
                                 const char *name,
                                 const WgByteFormat *format,
                                 int width,
                                 gint64 max_texels,
                                 GError **error);
