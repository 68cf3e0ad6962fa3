/* A table as CSV, of any length. */
#pragma once

#include "base/wg-parallel.h"
#include "formats/bsp/wg-table.h"

/* A line of headings, then COUNT rows from FIRST, or as many as there are. */
gboolean wg_export_table (const WgTable *table,
                          gint64 first,
                          gint64 count,
                          const char *path,
                          WgProgress *progress,
                          GCancellable *cancellable,
                          GError **error);
