/* Keeping the fields pane and the hex colours on the rows that a table has selected. The inspection
 * has fields only for the first rows, and only in the layout that it came with. */
#pragma once

#include "bsp/records/wg-lump-link.h"
#include "core/selection/wg-selection.h"

/* Everything is borrowed. */
typedef struct
{
  WgSelection *selection;
  const WgLinker *linker;
  const WgTable *table; /* may be NULL */
  gboolean are_stale;   /* the fields on show are of another layout than the table's */
} WgTableFields;

/* Replaces the fields on show by those of the rows around `row`. */
void wg_table_fields_describe (WgTableFields *fields, gint64 row);
/* Returns the field of a row, which is made first if it is not among those on show. */
const WgField *wg_table_fields_find_row (WgTableFields *fields, gint64 row);
/* Selects the field of a cell, or for column -1 that of the row. */
void wg_table_fields_select (WgTableFields *fields, gint64 row, int column);
/* Returns the column of records that `bytes` lie in, or -1. They are in `row`. */
int wg_table_fields_find_column (const WgTableFields *fields, gint64 row, const WgLocation *bytes);
