/* The textures that Quake and GoldSrc maps carry in their MIP_TEXTURES lump. A WgMiptex owns its
 * name, and borrows the lump's source. */
#pragma once

#include "base/wg-reader.h"
#include "bsp/format/wg-bsp-families.h"

#define WG_MIPTEX_MIPS 4
#define WG_MIPTEX_PALETTE_BYTES 768

typedef struct
{
  char *name; /* NULL for a slot that is empty */
  guint32 width;
  guint32 height;
  WgLocation slot;
  WgLocation header;
  WgLocation bytes;                /* header, mips and palette */
  WgLocation mips[WG_MIPTEX_MIPS]; /* no source if the pixels are in a WAD file */
  WgLocation palette;              /* no source in Quake */
} WgMiptex;

/* Returns the number of slots. */
guint wg_miptex_count (const WgLocation *lump, GError **error);
/* Keeps what it had read before a failure. `sink` may be NULL. */
gboolean wg_miptex_read (WgMiptex *miptex,
                         const WgLocation *lump,
                         guint slot,
                         WgMiptexForm form,
                         WgField *sink,
                         GError **error);
void wg_miptex_clear (WgMiptex *miptex);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgMiptex, wg_miptex_clear)
