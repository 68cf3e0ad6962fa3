/* A texture with every mip decoded, ready to be shown and probed without touching a file. */
#pragma once

#include "image/wg-texture.h"

typedef struct
{
  WgTexture *texture;
  WgImage *mips[WG_MAX_MIPS];
  guint usage[WG_MAX_MIPS][WG_PALETTE_SIZE]; /* how many texels of each mip use each index */
} WgPicture;

/* Takes a reference on `texture`. `problems` may be NULL. */
WgPicture *wg_picture_load (WgTexture *texture, WgProblems *problems, GError **error);
void wg_picture_unref (WgPicture *picture);

gboolean wg_picture_has_texel (const WgPicture *picture, int mip, int x, int y);
WgTexel wg_picture_get_texel (const WgPicture *picture, int mip, int x, int y, gboolean mask);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPicture, wg_picture_unref)
