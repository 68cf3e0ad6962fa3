/* Turns one mip of a texture into the bytes of a file, which the caller owns. */
#pragma once

#include "image/dds/wg-blocks.h"
#include "image/wg-texture.h"

typedef enum
{
  WG_EXPORT_PNG,
  WG_EXPORT_RGBA,
  WG_EXPORT_INDICES,
  WG_EXPORT_DDS, /* the mip that is asked for, and all that follow from it */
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
  gboolean bleed;        /* true colour, with masked texels filled from their neighbours */
  gboolean packaged;     /* the original, even where a replacement applies */
  gboolean compressed;   /* a package's CompMips */
  gboolean drawn_masked; /* the game masks the texture, although its file does not say so */
  WgCodec codec;         /* of a DDS; WG_CODEC_PLAIN chooses by the picture's alpha */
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
