/* The texture record of Quake and GoldSrc, which lies in WADs and in maps: a name, a size and four
 * mips of palette indices. A WgMiptex owns its name, and borrows its source. */
#pragma once

#include "base/wg-reader.h"
#include "image/wg-texture.h"

#define WG_MIPTEX_MIPS 4
#define WG_MIPTEX_HEADER_BYTES 40
#define WG_MIPTEX_PALETTE_BYTES 768
/* The index that masked textures and Quake's other pictures leave out. */
#define WG_QUAKE_MASK_INDEX 255

typedef enum
{
  WG_MIPTEX_PLAIN,
  WG_MIPTEX_WITH_PALETTE, /* GoldSrc */
  WG_MIPTEX_WITH_SHIFT,   /* Quake 64 */
} WgMiptexForm;

typedef struct
{
  char *name; /* NULL for a map's slot that is empty */
  guint32 width;
  guint32 height;
  WgLocation slot; /* in a map */
  WgLocation header;
  WgLocation bytes;                /* header, mips and palette */
  WgLocation mips[WG_MIPTEX_MIPS]; /* no source if the pixels are in a WAD file */
  WgLocation palette;              /* no source in Quake */
} WgMiptex;

/* Reads the record at the reader's offset into `miptex`, which must be zeroed, and finishes the
 * reader. It keeps what it had read before a failure. */
gboolean wg_miptex_read_record (WgMiptex *miptex,
                                WgReader *reader,
                                WgMiptexForm form,
                                GError **error);
void wg_miptex_clear (WgMiptex *miptex);

/* For a map's MIP_TEXTURES lump: returns the number of slots. */
guint wg_miptex_count (const WgLocation *lump, GError **error);
/* Reads the record in one of them. `sink` may be NULL. */
gboolean wg_miptex_read (WgMiptex *miptex,
                         const WgLocation *lump,
                         guint slot,
                         WgMiptexForm form,
                         WgField *sink,
                         GError **error);

/* Returns a new texture for a record that has pixels. Quake's still needs its game's palette.
 * `name` is NULL if the record is a whole file. */
WgTexture *wg_miptex_open_texture (const WgMiptex *miptex, const char *name, GError **error);

/* These are for the formats that have borrowed parts of the record. */
void wg_miptex_read_offsets (WgReader *reader, guint32 offsets[WG_MIPTEX_MIPS]);
/* Fills in the mips, whose offsets count from the header, and leaves the reader after the last. */
void wg_miptex_read_mips (WgMiptex *miptex,
                          WgReader *reader,
                          const guint32 offsets[WG_MIPTEX_MIPS]);
/* Reads GoldSrc's count of colours, and steps over them. */
WgLocation wg_miptex_read_palette (WgReader *reader);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgMiptex, wg_miptex_clear)
