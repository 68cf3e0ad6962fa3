/* What a right click on a table offers: to sort by a column, to filter by a value, and to copy.
 * This is for WgTableView. */
#pragma once

#include "shell/widgets/wg-table-model.h"

#include <gtk/gtk.h>

/* Returns a new floating popover, which holds a reference on `model`. `row` is WG_NO_ROW on a
 * heading, and `column` is -1 beside the cells. Without `can_filter` it does not offer to. */
GtkWidget *wg_table_menu_new (WgTableModel *model, gint64 row, int column, gboolean can_filter);
/* Makes `view` its parent, and shows it at the point of that which is nearest to `point`. */
void wg_table_menu_pop_up (GtkWidget *menu, GtkWidget *view, graphene_point_t point);
