#include "shell/widgets/wg-table-view.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define LONGEST_TOOLTIP 1000

struct _WgTableView
{
  GtkWidget parent_instance;
  WgTablePaint paint;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  gboolean revealing;            /* at the next allocation */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (WgTableView,
                               wg_table_view,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY
};

static guint picked_signal, followed_signal;

static gint64
get_scroll (WgTableView *self, GtkOrientation way)
{
  return self->adjustments[way] != NULL ? (gint64) gtk_adjustment_get_value (self->adjustments[way])
                                        : 0;
}

static void
scroll_to_start (WgTableView *self, GtkOrientation way)
{
  if (self->adjustments[way] != NULL)
    gtk_adjustment_set_value (self->adjustments[way], 0);
  /* The scrolled window must be laid out too, since its scrollbars may come or go. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
wg_table_view_show (WgTableView *self, WgTable *table, gboolean numbered)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  WgTablePaint *paint = &self->paint;
  g_autoptr (WgTable) old = paint->table;

  wg_cursor_clear (&paint->cursor);
  wg_table_view_set_ranges (self, NULL);
  paint->cursor.table = paint->table = table != NULL ? wg_table_ref (table) : NULL;
  paint->numbered = numbered;
  wg_table_view_set_rows (self, NULL);
  wg_table_paint_measure (paint);
  scroll_to_start (self, GTK_ORIENTATION_HORIZONTAL);
}

void
wg_table_view_set_link_func (WgTableView *self, WgLinkFunc func, gpointer data)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  self->paint.find_link = func;
  self->paint.link_data = data;
}

void
wg_table_view_set_rows (WgTableView *self, GArray *rows)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  g_clear_pointer (&self->paint.rows, g_array_unref);
  self->paint.rows = rows != NULL ? g_array_ref (rows) : NULL;
  self->paint.position = self->paint.column = -1;
  scroll_to_start (self, GTK_ORIENTATION_VERTICAL);
}

GArray *
wg_table_view_get_rows (WgTableView *self)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self), NULL);

  return self->paint.rows;
}

void
wg_table_view_fit (WgTableView *self)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  self->paint.room = G_MAXINT;
}

void
wg_table_view_set_ranges (WgTableView *self, GArray *ranges)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  g_clear_pointer (&self->paint.ranges, g_array_unref);
  self->paint.ranges = ranges != NULL ? g_array_ref (ranges) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gint64
find_position (WgTableView *self, gint64 row)
{
  for (guint i = 0; self->paint.rows != NULL && i < self->paint.rows->len; i++)
    if (g_array_index (self->paint.rows, gint64, i) == row)
      return i;
  return self->paint.rows == NULL && row < wg_table_paint_count (&self->paint) ? row : -1;
}

/* No cell is a widget, so a screen reader is told of the selected one. */
static void
select_position (WgTableView *self, gint64 position, int column)
{
  WgTablePaint *paint = &self->paint;

  if (position == paint->position && column == paint->column)
    return;
  paint->position = position;
  paint->column = column;
  self->revealing = position >= 0;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (position < 0)
    return;

  g_autofree char *value =
      wg_table_paint_format (paint, position, MAX (column, 0), LONGEST_TOOLTIP);
  g_autofree char *text =
      g_strdup_printf (_ ("Row %" PRId64 ", %s: %s"), wg_table_view_get_selected (self),
                       wg_table_get_heading (paint->table, MAX (column, 0)), value ?: "");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
}

void
wg_table_view_select (WgTableView *self, gint64 row, int column)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  select_position (self, find_position (self, row), column);
}

gint64
wg_table_view_get_selected (WgTableView *self)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self), 0);

  return wg_table_paint_get_row (&self->paint, self->paint.position);
}

gboolean
wg_table_view_locate (WgTableView *self, gint64 row, int column, graphene_point_t *point)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self), FALSE);

  const WgTablePaint *paint = &self->paint;
  gboolean is_text = wg_table_get_column (paint->table, column)->kind == WG_VALUE_TEXT;
  int x = is_text ? wg_table_paint_get_edge (paint, column) + paint->line_height / 2
                  : wg_table_paint_get_edge (paint, column + 1) - paint->line_height / 2;

  graphene_point_init (point, x - get_scroll (self, GTK_ORIENTATION_HORIZONTAL),
                       paint->header_height +
                           (find_position (self, row) + 0.5) * paint->line_height -
                           get_scroll (self, GTK_ORIENTATION_VERTICAL));
  return point->y > paint->header_height &&
         gtk_widget_contains (GTK_WIDGET (self), point->x, point->y);
}

/* The position is -1 in the header, and the column -1 beside the cells. FALSE below the last row.
 */
static gboolean
find_cell (WgTableView *self, double x, double y, gint64 *position, int *column)
{
  const WgTablePaint *paint = &self->paint;

  *position =
      y < paint->header_height
          ? -1
          : ((gint64) y - paint->header_height + get_scroll (self, GTK_ORIENTATION_VERTICAL)) /
                paint->line_height;
  *column = -1;
  for (guint i = 1; i < paint->edges->len && *column < 0 && x >= wg_table_paint_get_edge (paint, 0);
       i++)
    if (x + get_scroll (self, GTK_ORIENTATION_HORIZONTAL) < wg_table_paint_get_edge (paint, i))
      *column = i - 1;
  return paint->table != NULL && *position < wg_table_paint_count (paint);
}

static gboolean
is_on_link (WgTableView *self, double x, double y)
{
  gint64 position;
  int column;

  return find_cell (self, x, y, &position, &column) && position >= 0 && column >= 0 &&
         wg_table_paint_get_link (&self->paint, position, column) == WG_LINK_SOUND &&
         wg_table_paint_hits_text (&self->paint, position, column,
                                   x + get_scroll (self, GTK_ORIENTATION_HORIZONTAL));
}

static void
pick (WgTableView *self, gint64 position, int column, guint signal)
{
  select_position (self, position, column);
  g_signal_emit (self, signal, 0, wg_table_view_get_selected (self), column);
}

static void
on_pressed (WgTableView *self, int n_presses, double x, double y)
{
  gint64 position;
  int column;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (find_cell (self, x, y, &position, &column) && position >= 0)
    pick (self, position, column,
          n_presses == 2 || is_on_link (self, x, y) ? followed_signal : picked_signal);
}

static void
on_motion (WgTableView *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_on_link (self, x, y) ? "pointer" : NULL);
}

static gboolean
on_key (WgTableView *self, guint key, guint code, GdkModifierType modifiers)
{
  const WgTablePaint *paint = &self->paint;
  gint64 count = wg_table_paint_count (paint);

  if (count == 0 || (modifiers & GDK_ALT_MASK))
    return FALSE;

  gint64 page = MAX (1, (gtk_widget_get_height (GTK_WIDGET (self)) - paint->header_height) /
                            paint->line_height);
  gint64 down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
                page * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up)) +
                count * ((key == GDK_KEY_End) - (key == GDK_KEY_Home));
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  gboolean follow = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  if (down == 0 && right == 0 && !follow)
    return FALSE;
  pick (self, CLAMP (paint->position + down, 0, count - 1),
        CLAMP (paint->column + right, -1, (int) paint->table->columns->len - 1),
        follow ? followed_signal : picked_signal);
  return TRUE;
}

static char *
describe_column (const WgTablePaint *paint, int index)
{
  const WgColumn *column = wg_table_get_column (paint->table, index);
  const WgRange *range =
      paint->ranges != NULL ? &g_array_index (paint->ranges, WgRange, index) : NULL;
  g_autofree char *span = range != NULL ? wg_range_format (range) : NULL,
                  *fits = range != NULL ? wg_range_format_fits (range) : NULL;
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%s: %s at byte %u of the record"), column->name, column->type,
                   column->offset);
  if (span != NULL && *span != '\0')
    g_string_append_printf (text, "\n%s", span);
  if (fits != NULL && *fits != '\0')
    g_string_append_printf (text, _ ("\nCould be an index into %s"), fits);
  return g_string_free (text, FALSE);
}

static gboolean
wg_table_view_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  WgTableView *self = WG_TABLE_VIEW (widget);
  g_autofree char *text = NULL;
  gint64 position;
  int column;

  if (keyboard || !find_cell (self, x, y, &position, &column) || column < 0)
    return FALSE;
  if (position < 0 && self->paint.table->layout != NULL)
    text = describe_column (&self->paint, column);
  else if (position >= 0 &&
           wg_table_paint_get_link (&self->paint, position, column) == WG_LINK_BROKEN)
    text = g_strdup (_ ("This index is beyond the end of its lump."));
  else if (position >= 0 &&
           wg_table_paint_hits_text (&self->paint, position, column,
                                     wg_table_paint_get_edge (&self->paint, column + 1)) &&
           wg_table_get_column (self->paint.table, column)->kind == WG_VALUE_TEXT)
    text = wg_table_paint_format (&self->paint, position, column, LONGEST_TOOLTIP);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
wg_table_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WgTableView *self = WG_TABLE_VIEW (widget);

  wg_table_paint_draw (&self->paint, snapshot, get_scroll (self, GTK_ORIENTATION_HORIZONTAL),
                       get_scroll (self, GTK_ORIENTATION_VERTICAL));
}

/* Scrolls as little as brings `start` to `end` into the page. */
static void
configure (
    WgTableView *self, GtkOrientation way, double length, double page, double start, double end)
{
  double value = get_scroll (self, way);

  page = MAX (page, 1);
  /* A row that is more than a step away goes to the middle, with its neighbours around it. */
  if (self->revealing && way == GTK_ORIENTATION_VERTICAL && start >= 0 &&
      (end < value || start > value + page))
    value = MAX (0, start - self->paint.line_height * floor (page / 2 / self->paint.line_height));
  else if (self->revealing && start < end && !(start <= value && end >= value + page))
    value = MIN (start, MAX (value, end - page));
  if (self->adjustments[way] != NULL)
    gtk_adjustment_configure (self->adjustments[way], value, 0, MAX (length, page),
                              self->paint.line_height, page, page);
}

static void
wg_table_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WgTableView *self = WG_TABLE_VIEW (widget);
  WgTablePaint *paint = &self->paint;

  if (paint->room != 0 && paint->room != MAX (width, 1))
    {
      paint->room = MAX (width, 1);
      wg_table_paint_measure (paint);
    }

  int gutter = wg_table_paint_get_edge (paint, 0);
  double line = paint->line_height;

  configure (self, GTK_ORIENTATION_HORIZONTAL,
             wg_table_paint_get_edge (paint, paint->edges->len - 1) - gutter, width - gutter,
             wg_table_paint_get_edge (paint, MAX (paint->column, 0)) - gutter,
             wg_table_paint_get_edge (paint, paint->column + 1) - gutter);
  configure (self, GTK_ORIENTATION_VERTICAL, line * wg_table_paint_count (paint),
             height - paint->header_height, line * paint->position, line * (paint->position + 1));
  self->revealing = FALSE;
}

static void
wg_table_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  WgTablePaint *paint = &WG_TABLE_VIEW (widget)->paint;
  guint font = pango_context_get_serial (gtk_widget_get_pango_context (widget));

  GTK_WIDGET_CLASS (wg_table_view_parent_class)->css_changed (widget, change);
  if (font != pango_context_get_serial (gtk_widget_get_pango_context (widget)))
    wg_table_paint_measure (paint);
}

static void
wg_table_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WgTableView *self = WG_TABLE_VIEW (object);

  if (id > PROP_VADJUSTMENT)
    return;

  GtkAdjustment **adjustment = &self->adjustments[id - PROP_HADJUSTMENT];
  if (*adjustment != NULL)
    g_signal_handlers_disconnect_by_data (*adjustment, self);
  g_set_object (adjustment, g_value_get_object (value));
  if (*adjustment != NULL)
    g_signal_connect_object (*adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                             G_CONNECT_SWAPPED);
}

static void
wg_table_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, WG_TABLE_VIEW (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
wg_table_view_finalize (GObject *object)
{
  WgTableView *self = WG_TABLE_VIEW (object);

  wg_cursor_clear (&self->paint.cursor);
  g_clear_pointer (&self->paint.table, wg_table_unref);
  g_clear_pointer (&self->paint.rows, g_array_unref);
  g_clear_pointer (&self->paint.ranges, g_array_unref);
  g_array_unref (self->paint.edges);
  g_clear_object (&self->adjustments[0]);
  g_clear_object (&self->adjustments[1]);
  G_OBJECT_CLASS (wg_table_view_parent_class)->finalize (object);
}

static void
wg_table_view_class_init (WgTableViewClass *class)
{
  static const char *const properties[] = { "hadjustment", "vadjustment", "hscroll-policy",
                                            "vscroll-policy" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->set_property = wg_table_view_set_property;
  G_OBJECT_CLASS (class)->get_property = wg_table_view_get_property;
  G_OBJECT_CLASS (class)->finalize = wg_table_view_finalize;
  widget_class->snapshot = wg_table_view_snapshot;
  widget_class->size_allocate = wg_table_view_size_allocate;
  widget_class->css_changed = wg_table_view_css_changed;
  widget_class->query_tooltip = wg_table_view_query_tooltip;
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_object_class_override_property (G_OBJECT_CLASS (class), PROP_HADJUSTMENT + i, properties[i]);
  gtk_widget_class_set_css_name (widget_class, "table-view");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  picked_signal = g_signal_new ("picked", WG_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_INT64, G_TYPE_INT);
  followed_signal = g_signal_new ("followed", WG_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_INT64, G_TYPE_INT);
}

static void
listen (WgTableView *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
wg_table_view_init (WgTableView *self)
{
  self->paint = (WgTablePaint){ GTK_WIDGET (self), .position = -1, .column = -1,
                                .edges = g_array_new (FALSE, FALSE, sizeof (int)) };
  wg_table_paint_measure (&self->paint);
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  listen (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
