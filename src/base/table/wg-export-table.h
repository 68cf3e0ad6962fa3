/* Writing a table of any length as CSV. */
#pragma once

#include "base/table/wg-rows.h"
#include "base/wg-parallel.h"

/* Writes a line of column names, then `count` rows from position `first`, or as many as there are.
 * `only` has the rows that count, or is NULL for all. Everything is borrowed. */
gboolean wg_export_table (const WgTable *table,
                          const WgRows *only,
                          gint64 first,
                          gint64 count,
                          const char *path,
                          WgProgress *progress,
                          GCancellable *cancellable,
                          GError **error);
