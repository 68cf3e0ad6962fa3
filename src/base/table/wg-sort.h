/* Sorting the rows of a table by one column. While it works it needs 8 bytes a row, or 12 for a
 * column of 64 bits, and the result keeps 4. */
#pragma once

#include "base/table/wg-rows.h"
#include "base/wg-parallel.h"

/* `order` is a column's name, or a key of a table that has those, after a minus sign to descend.
 * Equal rows keep the table's order, and empty cells and NaN come last either way. `rows` is a
 * borrowed set, or NULL for all. `progress` may be NULL. It is for a worker. */
WgRows *wg_table_sort (const WgTable *table,
                       const WgRows *rows,
                       const char *order,
                       WgProgress *progress,
                       GError **error);

/* Everything is borrowed, and may be NULL. Either text may be blank. */
typedef struct
{
  const char *filter;
  const char *order;
  const WgTable *searched; /* one with the same rows and more in them, for the filter to look at */
} WgTableQuery;

/* Applies wg_table_filter () and then wg_table_sort (). `rows` becomes a new reference, or NULL if
 * the query asks for neither. So does `unsorted`, unless it is NULL, for the rows before the sort.
 */
gboolean wg_table_query (const WgTable *table,
                         const WgTableQuery *query,
                         WgRows **rows,
                         WgRows **unsorted,
                         WgProgress *progress,
                         GError **error);
