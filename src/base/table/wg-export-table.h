/* A table as CSV, of any length. */
#pragma once

#include "base/table/wg-table.h"
#include "base/wg-parallel.h"

/* A line of headings, then `count` rows from `first`, or as many as there are. `only`, of gint64,
 * lists the rows that count, or is NULL for all. */
gboolean wg_export_table (const WgTable *table,
                          const GArray *only,
                          gint64 first,
                          gint64 count,
                          const char *path,
                          WgProgress *progress,
                          GCancellable *cancellable,
                          GError **error);
