/* A WgTable on screen, in a GtkScrolledWindow. Like the hex view it reads and draws only what is in
 * sight and makes no widget for a cell, so neither rows nor columns cost anything.
 *
 * Signals: "picked" and "followed", both (gint64 row, int column); column -1 is the whole row. */
#pragma once

#include "shell/widgets/wg-table-paint.h"

#define WG_TYPE_TABLE_VIEW (wg_table_view_get_type ())
G_DECLARE_FINAL_TYPE (WgTableView, wg_table_view, WG, TABLE_VIEW, GtkWidget)

/* `table` may be NULL. `numbered` puts each row's number beside it. */
void wg_table_view_show (WgTableView *self, WgTable *table, gboolean numbered);
void wg_table_view_set_link_func (WgTableView *self, WgLinkFunc func, gpointer data);
/* Shows only these rows, as gint64 and rising, or all for NULL. */
void wg_table_view_set_rows (WgTableView *self, GArray *rows);
GArray *wg_table_view_get_rows (WgTableView *self);
/* Makes the columns share the width, so that none needs scrolling to. */
void wg_table_view_fit (WgTableView *self);
void wg_table_view_set_ranges (WgTableView *self, GArray *ranges);

/* Selects and reveals a cell without a signal. WG_NO_ROW selects nothing. */
void wg_table_view_select (WgTableView *self, gint64 row, int column);
gint64 wg_table_view_get_selected (WgTableView *self);
/* The middle of a cell's text, in the widget's coordinates. FALSE if it is out of sight. */
gboolean wg_table_view_locate (WgTableView *self, gint64 row, int column, graphene_point_t *point);
