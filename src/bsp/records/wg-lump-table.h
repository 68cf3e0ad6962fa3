/* What a map's lumps hold, as tables: records, entities with their partitions, names, materials,
 * textures, the game lump's directory and the pakfile's entries. These read, so they are for a
 * worker. The caller owns what they return, and `problems` may be NULL. */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/entities/wg-entities.h"
#include "bsp/format/wg-bsp.h"

/* Returns the entities of the map itself, then those of each partition. */
WgEntities *wg_map_load_entities (const WgBsp *bsp, WgProblems *problems);
/* Returns the records of a lump with a known layout. */
WgTable *wg_map_open_records (const WgBsp *bsp, int index, GError **error);
/* The same for the lump that is called `name`, read into memory as by wg_table_load (). */
WgTable *wg_map_load_records (const WgBsp *bsp, const char *name, GError **error);
/* Returns the lump that the materials are read from, borrowed, or NULL. */
const WgLump *wg_map_find_materials (const WgBsp *bsp);
/* Its columns are name, width and height. Rows have the bytes of their names. */
WgTable *wg_map_tabulate_materials (const WgBsp *bsp, WgProblems *problems);
/* Returns whatever is known to be in the lump whose unpacked bytes are `data`, or NULL. */
WgTable *wg_lump_tabulate (const WgBsp *bsp,
                           const WgLump *lump,
                           const WgLocation *data,
                           WgProblems *problems);
