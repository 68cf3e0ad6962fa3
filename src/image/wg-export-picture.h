/* Turns one mip of a texture into the bytes of a file, which the caller owns. */
#pragma once

#include "image/wg-texture.h"

typedef enum
{
  WG_EXPORT_PNG,
  WG_EXPORT_RGBA,
  WG_EXPORT_INDICES,
} WgExportFormat;

typedef enum
{
  WG_MASK_AUTO,
  WG_MASK_ON,
  WG_MASK_OFF,
} WgMaskPolicy;

/* All zeros is the default. */
typedef struct
{
  WgExportFormat format;
  WgMaskPolicy mask;
  int mip;
  gboolean true_colour;
  gboolean bleed;      /* true colour, with masked texels filled from their neighbours */
  gboolean packaged;   /* the original, even where a replacement applies */
  gboolean compressed; /* a package's CompMips */
  /* For many textures at once: */
  gboolean procedural;
  gboolean flat;
} WgExportOptions;

const char *wg_export_format_get_extension (WgExportFormat format);
/* Returns the form of `texture` that the options ask for. It is borrowed. */
const WgTexture *wg_export_choose_texture (const WgTexture *texture,
                                           const WgExportOptions *options,
                                           GError **error);
GBytes *wg_export_picture (const WgTexture *texture,
                           const WgExportOptions *options,
                           WgProblems *problems,
                           GError **error);
