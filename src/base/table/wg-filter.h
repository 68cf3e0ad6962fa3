/* Finding the rows of a table for which an expression holds:
 *
 *   x > 5 and (flags = 2 or not y <= z)   comparisons, with = != < <= > >=
 *   flags & 0x600 = 0x200, flags & 4      arithmetic, with + - * / % & | and abs ()
 *   classname = func_*, name ~ brick      text, in any letter case; ~ asks for a part of it
 *   origin.z < 0                          one of the numbers in a text
 *   door "red key" 64                     words that some cell has, and numbers that some cell is
 *
 * A name is a column's, a key of a table that has those, or "row". An index is compared with text
 * by what it names. */
#pragma once

#include "base/table/wg-rows.h"
#include "base/wg-parallel.h"

/* Returns a new set. It reads every row, so it is for a worker. `progress` may be NULL. */
WgRows *wg_table_filter (const WgTable *table,
                         const char *expression,
                         WgProgress *progress,
                         GError **error);
/* Returns an expression for the rows that have the cursor's value in `column`, or NULL if none can
 * be written. */
char *wg_filter_for_cell (WgCursor *cursor, guint column);
