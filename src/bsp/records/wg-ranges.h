/* The least and greatest value in each column of a table, and the lumps that a column could be an
 * index into. It reads every row, so it is for a worker. */
#pragma once

#include "base/table/wg-range.h"
#include "base/table/wg-rows.h"
#include "base/wg-parallel.h"
#include "bsp/format/wg-bsp.h"

/* Returns a new array with a WgRange for each column, over `rows` or, if that is NULL, over all. A
 * lump counts by its known layout, or else by a remembered one. `bsp` and `progress` may be NULL.
 */
GArray *wg_ranges_measure (const WgTable *table,
                           const WgRows *rows,
                           const WgBsp *bsp,
                           WgProgress *progress,
                           GError **error);
