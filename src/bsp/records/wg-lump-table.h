/* What a map's lumps hold, as tables: records, entities with their partitions, names, materials,
 * textures and the pakfile's entries; and where an index in one leads. */
#pragma once

#include "bsp/entities/wg-entities.h"
#include "bsp/format/wg-bsp.h"

/* Where an index leads: to a record, or to a byte in a lump that has none. */
typedef struct
{
  int lump;
  gint64 index;
  gboolean inside; /* FALSE if the lump is too short for it */
} WgLumpLink;

/* Follows the links of one lump's table. It keeps what it learns, so it is for one thread. */
typedef struct _WgLinker WgLinker;

/* The entities of the map itself, then of each partition. What cannot be read goes to `problems`.
 */
WgEntities *wg_map_load_entities (const WgBsp *bsp, WgProblems *problems);
/* The records of a lump with a known layout. */
WgTable *wg_map_open_records (const WgBsp *bsp, int index, GError **error);
/* The lump that the materials are read from, or NULL. */
const WgLump *wg_map_find_materials (const WgBsp *bsp);
/* Columns name, width and height. Rows have the bytes of their names. */
WgTable *wg_map_tabulate_materials (const WgBsp *bsp, WgProblems *problems);
/* Whatever is known to be in the lump whose unpacked bytes are `data`; NULL if nothing is. */
WgTable *wg_lump_tabulate (const WgBsp *bsp,
                           const WgLump *lump,
                           const WgLocation *data,
                           WgProblems *problems);

/* The bytes that an index into the lump counts in: a record's, or 1 where it has none. */
guint wg_lump_get_index_step (const WgBsp *bsp, const WgLump *lump);
/* Where an index leads, from the start of the lump. */
guint64 wg_lump_locate_index (const WgLump *lump, guint step, guint64 index);

WgLinker *wg_linker_new (WgBsp *bsp, const WgLump *lump);
void wg_linker_free (WgLinker *linker);
/* FALSE if the cell is no link. */
gboolean wg_linker_follow (WgLinker *linker, WgCursor *cursor, guint index, WgLumpLink *link);
/* Adds a group with the fields of the cursor's row. `linker` may be NULL. */
WgField *wg_linker_describe_row (WgLinker *linker, WgCursor *cursor, WgField *parent);
/* Undoes what went into WgField.link. `index` is WG_NO_ROW in a link to a lump as a whole. */
void wg_lump_link_unpack (int link, int *lump, gint64 *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLinker, wg_linker_free)
