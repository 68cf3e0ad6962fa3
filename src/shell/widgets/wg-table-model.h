/* The rows of a table that are on show. It filters and sorts them on a worker, and keeps the last
 * good result meanwhile. It holds a reference on its tables.
 *
 * Properties: "filter" and "order", as in WgTableQuery; and, to be read only, "busy", "fraction",
 * which is how far the worker is, and "problem", which says why the query failed.
 * Signal: "changed", when the table or its rows have. */
#pragma once

#include "base/table/wg-rows.h"

#define WG_TYPE_TABLE_MODEL (wg_table_model_get_type ())
G_DECLARE_FINAL_TYPE (WgTableModel, wg_table_model, WG, TABLE_MODEL, GObject)

/* Both may be NULL. `searched` has the same rows with more in them, for the filter to look at. The
 * filter stays, and so does an order whose column the new table has. */
void wg_table_model_set_table (WgTableModel *self, WgTable *table, WgTable *searched);
void wg_table_model_set_filter (WgTableModel *self, const char *filter);
void wg_table_model_set_order (WgTableModel *self, const char *order);
/* Calls for one column go from ascending to descending, and then back to the table's own order, as
 * column -1 does at once. */
void wg_table_model_turn_order (WgTableModel *self, int column);

/* These are borrowed. The texts are never NULL, and the rows are NULL where that means all. */
WgTable *wg_table_model_get_table (WgTableModel *self);
const char *wg_table_model_get_filter (WgTableModel *self);
const char *wg_table_model_get_order (WgTableModel *self);
WgRows *wg_table_model_get_rows (WgTableModel *self);
/* The same rows before they were sorted. */
WgRows *wg_table_model_get_found (WgTableModel *self);
/* It is NULL unless the query failed. */
const char *wg_table_model_get_problem (WgTableModel *self);
gboolean wg_table_model_is_busy (WgTableModel *self);
/* Returns the column of the order, or -1. */
int wg_table_model_get_sorted_column (WgTableModel *self, gboolean *descends);

/* Returns a new sentence on a query that is running or has failed, or on what it found. It is NULL
 * if there is nothing to say. */
char *wg_table_model_describe (WgTableModel *self);
