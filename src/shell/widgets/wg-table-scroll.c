#include "shell/widgets/wg-table-scroll.h"

#include <math.h>

void
wg_table_scroll_set_adjustment (WgTableScroll *scroll,
                                GtkOrientation way,
                                GtkAdjustment *adjustment,
                                GtkWidget *widget)
{
  g_return_if_fail (scroll != NULL && GTK_IS_WIDGET (widget));

  if (scroll->adjustments[way] != NULL)
    g_signal_handlers_disconnect_by_data (scroll->adjustments[way], widget);
  g_set_object (&scroll->adjustments[way], adjustment);
  if (adjustment != NULL)
    g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                             widget, G_CONNECT_SWAPPED);
}

static gint64
get_value (const WgTableScroll *scroll, GtkOrientation way)
{
  return scroll->adjustments[way] != NULL
             ? (gint64) gtk_adjustment_get_value (scroll->adjustments[way])
             : 0;
}

int
wg_table_scroll_get_left (const WgTableScroll *scroll)
{
  return get_value (scroll, GTK_ORIENTATION_HORIZONTAL);
}

gint64
wg_table_scroll_get_top (const WgTableScroll *scroll)
{
  return get_value (scroll, GTK_ORIENTATION_VERTICAL);
}

void
wg_table_scroll_to_start (WgTableScroll *scroll, GtkOrientation way)
{
  g_return_if_fail (scroll != NULL);

  if (scroll->adjustments[way] != NULL)
    gtk_adjustment_set_value (scroll->adjustments[way], 0);
}

/* Scrolls as little as brings `start` to `end` into the page. */
static void
configure (WgTableScroll *scroll,
           GtkOrientation way,
           double step,
           double length,
           double page,
           double start,
           double end)
{
  double value = get_value (scroll, way);

  page = MAX (page, 1);
  /* A row that is more than a step away goes to the middle, with its neighbours around it. */
  if (scroll->is_revealing && way == GTK_ORIENTATION_VERTICAL && start >= 0 &&
      (end < value || start > value + page))
    value = MAX (0, start - step * floor (page / 2 / step));
  else if (scroll->is_revealing && start < end && !(start <= value && end >= value + page))
    value = MIN (start, MAX (value, end - page));
  if (scroll->adjustments[way] != NULL)
    gtk_adjustment_configure (scroll->adjustments[way], value, 0, MAX (length, page), step, page,
                              page);
}

void
wg_table_scroll_allocate (WgTableScroll *scroll, const WgTablePaint *paint, int width, int height)
{
  g_return_if_fail (scroll != NULL && paint != NULL);

  int gutter = wg_table_paint_get_edge (paint, 0);
  double line = paint->line_height;

  configure (scroll, GTK_ORIENTATION_HORIZONTAL, line,
             wg_table_paint_get_edge (paint, paint->edges->len - 1) - gutter, width - gutter,
             wg_table_paint_get_edge (paint, MAX (paint->column, 0)) - gutter,
             wg_table_paint_get_edge (paint, paint->column + 1) - gutter);
  configure (scroll, GTK_ORIENTATION_VERTICAL, line, line * wg_table_paint_count (paint),
             height - paint->header_height, line * paint->position, line * (paint->position + 1));
  scroll->is_revealing = FALSE;
}

gboolean
wg_table_scroll_follow_key (const WgTablePaint *paint, guint key, gint64 *position, int *column)
{
  g_return_val_if_fail (paint != NULL && position != NULL && column != NULL, FALSE);

  gint64 count = wg_table_paint_count (paint);
  gint64 page =
      MAX (1, (gtk_widget_get_height (paint->widget) - paint->header_height) / paint->line_height);
  gint64 down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
                page * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up)) +
                count * ((key == GDK_KEY_End) - (key == GDK_KEY_Home));
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);

  *position = CLAMP (paint->position + down, 0, count - 1);
  *column = CLAMP (paint->column + right, -1, (int) paint->table->columns->len - 1);
  return down != 0 || right != 0;
}
