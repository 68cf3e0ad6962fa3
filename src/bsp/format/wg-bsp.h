/* A BSP map's header and lump directory, and where each lump's bytes really are. Loading reads
 * the directory, and enough of the indices to tell which game's records the lumps hold. A loaded
 * map never changes. */
#pragma once

#include "base/table/wg-record-layout.h"
#include "base/wg-field.h"
#include "base/wg-problems.h"
#include "bsp/format/wg-bsp-families.h"
#include "files/wg-sniff.h"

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

gboolean wg_bsp_recognise (const WgFileHead *head);
/* `sink` and `warnings` may be NULL. */
WgBsp *wg_bsp_load (WgSource *source, WgField *sink, WgProblems *warnings, GError **error);
/* For a file whose path wg_bsp_parse_lump_path () takes: its map with this copy in use or, where
 * there is no such map, one without a header that has only this lump. `lump` is the map's. */
WgBsp *wg_bsp_load_for_lump (WgSource *source, const WgLump **lump, GError **error);
WgBsp *wg_bsp_ref (WgBsp *bsp);
void wg_bsp_unref (WgBsp *bsp);

/* The path of NAME.bsp for a file that holds one of its lumps, and otherwise NULL. `index` is XXXX
 * for NAME.bsp.XXXX.bsp_lump, and WG_NO_LUMP for NAME_l_0.lmp, whose header has it. */
char *wg_bsp_parse_lump_path (const char *path, int *index);

/* "48" or "0x30" as a number, or -1. */
int wg_bsp_parse_lump_index (const char *text);

/* The first lump of that content which is not empty, or NULL. */
const WgLump *wg_bsp_find_content (const WgBsp *bsp, WgLumpContent content);

/* Whether the map has the lump, even if its bytes are missing. */
gboolean wg_lump_is_present (const WgLump *lump);
/* NULL where the family's table has none, or the map's own indices contradict it. */
WgRecordLayout *wg_lump_dup_layout (const WgBsp *bsp, const WgLump *lump);
/* -1 unless the directory is enough to tell. */
gint64 wg_lump_count_records (const WgBsp *bsp, const WgLump *lump);
/* Warns of a length that is no multiple of the record, and of a contradicted layout. */
void wg_lump_check_length (const WgBsp *bsp, const WgLump *lump, WgProblems *warnings);

/* The bytes that are really there, unpacked. */
guint64 wg_lump_get_size (const WgBsp *bsp, const WgLump *lump);
/* Where those start, in the source that wg_lump_open () gives. */
guint64 wg_lump_get_start (const WgBsp *bsp, const WgLump *lump);
gboolean wg_lump_is_packed (const WgBsp *bsp, const WgLump *lump);
/* Gives a reference on the source that holds the lump's unpacked bytes, and their place in `data`.
 */
WgSource *wg_lump_open (const WgBsp *bsp, const WgLump *lump, WgLocation *data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgBsp, wg_bsp_unref)
