/* A WgTable on screen, in a GtkScrolledWindow. Like the hex view it reads and draws only what is in
 * sight, so neither rows nor columns cost anything. A click on a heading sorts by it.
 *
 * Properties: "model", its own WgTableModel; and "filter-entry", a GtkEditable for the filter.
 * Signals: "picked" and "followed", both (gint64 row, int column); column -1 is the whole row. A
 * row is always the table's own, however it is filtered and sorted. */
#pragma once

#include "shell/widgets/wg-table-model.h"
#include "shell/widgets/wg-table-paint.h"

#define WG_TYPE_TABLE_VIEW (wg_table_view_get_type ())
G_DECLARE_FINAL_TYPE (WgTableView, wg_table_view, WG, TABLE_VIEW, GtkWidget)

/* It takes a reference on `table`, which may be NULL. `numbered` puts each row's number beside it.
 */
void wg_table_view_show (WgTableView *self, WgTable *table, gboolean numbered);
/* The same, with a filter that looks at `searched`, which has the same rows with more in them. */
void wg_table_view_show_summary (WgTableView *self,
                                 WgTable *table,
                                 WgTable *searched,
                                 gboolean numbered);
/* The result is borrowed. */
WgTableModel *wg_table_view_get_model (WgTableView *self);
void wg_table_view_set_style_func (WgTableView *self, WgCellStyleFunc func, gpointer data);
/* Makes the columns share the width, so that none needs scrolling to. */
void wg_table_view_fit (WgTableView *self);
/* It takes a reference on `ranges`, which may be NULL. */
void wg_table_view_set_ranges (WgTableView *self, GArray *ranges);

/* Selects and reveals a cell without a signal. WG_NO_ROW selects nothing. A row that the filter
 * hides stays selected, and shows once it is let through. */
void wg_table_view_select (WgTableView *self, gint64 row, int column);
gint64 wg_table_view_get_selected (WgTableView *self);
int wg_table_view_get_selected_column (WgTableView *self);
/* Picks the row on show after the selected one, or for -1 before it. From no row, it picks the
 * first or the last. Returns FALSE if there is none. */
gboolean wg_table_view_step (WgTableView *self, int direction);
/* Gives the middle of a cell's text, or for WG_NO_ROW of a heading, in the widget's coordinates.
 * Returns FALSE if it is out of sight. */
gboolean wg_table_view_locate (WgTableView *self, gint64 row, int column, graphene_point_t *point);
