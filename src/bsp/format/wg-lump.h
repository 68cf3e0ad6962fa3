/* A loaded map's directory, and the bytes and records of each lump in it. A map owns its lumps and
 * their sources, and never changes once wg-bsp.h has loaded it, so any thread may read it. */
#pragma once

#include "base/table/wg-record-layout.h"
#include "base/wg-problems.h"
#include "bsp/format/wg-bsp-families.h"

#define WG_BSP_MAX_LUMPS 128
#define WG_BSP_MAX_COPIES 8

typedef struct
{
  int index;
  char *name;
  const WgLumpType *type; /* NULL for an index that the family does not use */
  WgLumpContent content;
  guint32 version;         /* of the copy in use */
  WgLocation entry;        /* its row in the directory */
  guint32 offset;          /* these three as that row has them */
  guint32 length;          /* 0 if the map has no copy of its own */
  guint32 unpacked_length; /* not 0 for LZMA */
  /* In separate files and inside the map. The first is the one in use. */
  int n_copies;
  WgLocation copies[WG_BSP_MAX_COPIES];
  GError *error; /* missing or cut short */
  /* Why the family's layout cannot be that of this lump, or NULL. It then has no records. */
  char *contradiction;
} WgLump;

typedef struct
{
  WgSource *source;
  const WgBspFamily *family;
  guint version;
  guint flags;
  guint32 revision;
  WgLocation header;
  int n_lumps;
  WgLump lumps[WG_BSP_MAX_LUMPS];
} WgBsp;

/* Returns the first lump of that content which is not empty, or NULL. It is borrowed. */
const WgLump *wg_bsp_find_content (const WgBsp *bsp, WgLumpContent content);
/* The same for the lump that is called `name`, such as "FACES", in whichever family. */
const WgLump *wg_bsp_find_lump (const WgBsp *bsp, const char *name);

/* Returns whether the map has the lump, even if its bytes are missing. */
gboolean wg_lump_is_present (const WgLump *lump);
/* Returns NULL where the family's table has none, or the map's own indices contradict it. */
WgRecordLayout *wg_lump_dup_layout (const WgBsp *bsp, const WgLump *lump);
/* Returns -1 unless the directory is enough to tell. */
gint64 wg_lump_count_records (const WgBsp *bsp, const WgLump *lump);
/* Warns of a length that is no multiple of the record, and of a contradicted layout. */
void wg_lump_check_length (const WgBsp *bsp, const WgLump *lump, WgProblems *warnings);

/* Returns the number of bytes that are really there, once they are unpacked. */
guint64 wg_lump_get_size (const WgBsp *bsp, const WgLump *lump);
/* Returns where those start in the source that wg_lump_open () gives. */
guint64 wg_lump_get_start (const WgBsp *bsp, const WgLump *lump);
gboolean wg_lump_is_packed (const WgBsp *bsp, const WgLump *lump);
/* Returns a new reference on the source that holds the lump's unpacked bytes, and sets `data` to
 * their place in it. It may block. */
WgSource *wg_lump_open (const WgBsp *bsp, const WgLump *lump, WgLocation *data, GError **error);
/* The same for bytes that start with Source's LZMA header, and should unpack to `length`. */
WgSource *wg_lump_unpack (const WgLocation *stored,
                          guint32 length,
                          WgLocation *data,
                          GError **error);
