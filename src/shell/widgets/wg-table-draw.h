/* Drawing the part of a table that is in sight. This is for WgTableView. */
#pragma once

#include "shell/widgets/wg-table-paint.h"

/* `left` and `top` are how far it is scrolled. */
void wg_table_draw (WgTablePaint *paint, GtkSnapshot *snapshot, int left, gint64 top);
