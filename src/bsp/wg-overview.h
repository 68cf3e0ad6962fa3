/* A map's lumps as a table: every copy of each, and the header and the gaps of the map's own file.
 */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/format/wg-bsp-extent.h"

/* The columns that others read. Each row has the bytes that it stands for, if they are there. */
enum
{
  WG_OVERVIEW_LUMP, /* empty in a row that is no lump of the directory */
  WG_OVERVIEW_NAME,
  WG_OVERVIEW_BYTES,
};

typedef struct
{
  WgExtentKind kind;
  int lump;
  gboolean in_use;
  gboolean overlaps;
} WgOverviewRow;

/* Returns a new table. Its rows are by position, with separate files last, unless `by_size`. The
 * table's owner is a GArray of WgOverviewRow. */
WgTable *wg_overview_tabulate (const WgBsp *bsp, const GArray *extents, gboolean by_size);
