/* Which part of a table is in sight, and where the keys take its selection. This is for
 * WgTableView. */
#pragma once

#include "shell/widgets/wg-table-paint.h"

typedef struct
{
  GtkAdjustment *adjustments[2]; /* by GtkOrientation; each is a reference or NULL */
  gboolean is_revealing;         /* the selected cell comes into sight at the next allocation */
} WgTableScroll;

/* It takes a reference on `adjustment`, which may be NULL, and draws `widget` when that moves. */
void wg_table_scroll_set_adjustment (WgTableScroll *scroll,
                                     GtkOrientation way,
                                     GtkAdjustment *adjustment,
                                     GtkWidget *widget);
int wg_table_scroll_get_left (const WgTableScroll *scroll);
gint64 wg_table_scroll_get_top (const WgTableScroll *scroll);
void wg_table_scroll_to_start (WgTableScroll *scroll, GtkOrientation way);
void wg_table_scroll_allocate (WgTableScroll *scroll,
                               const WgTablePaint *paint,
                               int width,
                               int height);

/* Gives the cell that `key` moves the selection to, in a table that has rows. Returns FALSE for a
 * key that moves nothing. */
gboolean wg_table_scroll_follow_key (const WgTablePaint *paint,
                                     guint key,
                                     gint64 *position,
                                     int *column);
