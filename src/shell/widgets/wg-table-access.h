/* The rows and cells of a table that are in sight, as a screen reader finds them. GTK tells one
 * only of widgets, so each gets a widget that draws nothing. This is for WgTableView. */
#pragma once

#include "shell/widgets/wg-table-paint.h"

#define WG_TYPE_TABLE_PART (wg_table_part_get_type ())
G_DECLARE_FINAL_TYPE (WgTablePart, wg_table_part, WG, TABLE_PART, GtkWidget)

/* Makes the view's children stand for what is in sight, where it is scrolled to `left` and `top`.
 * If the view has the focus, that goes to the selected cell, which is what makes a reader speak. */
void wg_table_access_update (WgTablePaint *paint, int left, gint64 top);
/* Gives each part below `parent` its place. It is for the view's size_allocate. */
void wg_table_access_allocate (GtkWidget *parent);
