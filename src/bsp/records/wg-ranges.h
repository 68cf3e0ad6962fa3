/* The least and greatest value in each column of a table, and the lumps that a column could be an
 * index into. It reads every row, so it is for a worker. */
#pragma once

#include "base/table/wg-range.h"
#include "base/wg-parallel.h"
#include "bsp/format/wg-bsp.h"

/* Returns a new array with a WgRange for each column. A lump counts by its known layout, or else by
 * a remembered one. */
GArray *wg_ranges_measure (const WgTable *table,
                           const WgBsp *bsp,
                           WgProgress *progress,
                           GCancellable *cancellable,
                           GError **error);
