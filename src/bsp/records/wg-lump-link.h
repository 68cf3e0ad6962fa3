/* Where the cells of a map's tables lead, and a row as fields with those links. A linker never
 * changes once it is shared, and following a link reads nothing. */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/format/wg-bsp.h"

typedef enum
{
  WG_LINK_TO_RECORD, /* or to a byte, in a lump that has no records */
  WG_LINK_TO_ENTITY,
  WG_LINK_TO_GAME_CHILD,
  WG_LINK_TO_PROP_MODEL,
} WgLinkKind;

typedef struct
{
  WgLinkKind kind;
  int lump;          /* only for a record */
  gint64 index;      /* WG_NO_ROW stands for a lump as a whole */
  gboolean inside;   /* FALSE if there is no such thing to go to */
  guint n_namesakes; /* of an entity: how many have the name, of which it is the first */
} WgLumpLink;

typedef struct _WgLinker WgLinker;

/* It holds a reference on `bsp`, which is NULL for a table that is in no map. */
WgLinker *wg_linker_new (WgBsp *bsp);
/* This is for its maker, where the table is that of a lump. It may block. */
void wg_linker_set_lump (WgLinker *linker, const WgLump *lump);
void wg_linker_free (WgLinker *linker);

/* Returns FALSE if the cell is no link. */
gboolean wg_linker_follow (const WgLinker *linker, WgCursor *cursor, guint index, WgLumpLink *link);
/* Returns a few new words on where a link in `table` leads, or on why it leads nowhere. */
char *wg_linker_describe_link (const WgLinker *linker,
                               const WgTable *table,
                               const WgLumpLink *link);
/* Adds a group with the fields of the cursor's row, and lends it. */
WgField *wg_linker_describe_row (const WgLinker *linker, WgCursor *cursor, WgField *parent);
/* Returns what the link of such a field stands for. */
WgLumpLink wg_lump_link_unpack (int packed);

/* Returns the bytes that an index into the lump counts in: a record's, or 1 where it has none. */
guint wg_lump_get_index_step (const WgBsp *bsp, const WgLump *lump);
/* Returns where an index leads, from the start of the lump. */
guint64 wg_lump_locate_index (const WgLump *lump, guint step, guint64 index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLinker, wg_linker_free)
