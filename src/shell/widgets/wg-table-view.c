#include "shell/widgets/wg-table-view.h"

#include "shell/widgets/wg-table-access.h"
#include "shell/widgets/wg-table-draw.h"
#include "shell/widgets/wg-table-menu.h"
#include "shell/widgets/wg-table-scroll.h"
#include "shell/widgets/wg-widgets.h"

struct _WgTableView
{
  GtkWidget parent_instance;
  WgTableModel *model;
  WgTablePaint paint;
  gint64 selected;
  WgTableScroll scroll;
  gboolean can_filter;
  GtkWidget *menu;
  guint telling; /* the idle that brings a screen reader up to date */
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
  PROP_VSCROLL_POLICY,
  PROP_MODEL,
  PROP_FILTER_ENTRY,
};

static guint picked_signal, followed_signal;

static gboolean
tell_screen_reader (gpointer data)
{
  WgTableView *self = data;

  self->telling = 0;
  wg_table_access_update (&self->paint, wg_table_scroll_get_left (&self->scroll),
                          wg_table_scroll_get_top (&self->scroll));
  return G_SOURCE_REMOVE;
}

static gint64
find_position (WgTableView *self, gint64 row)
{
  if (self->paint.rows != NULL)
    return wg_rows_find (self->paint.rows, row);
  return row < wg_table_paint_count (&self->paint) ? row : -1;
}

/* A new order shows its first rows, which is what a sort is for. Otherwise the selected row stays
 * in sight. */
static void
follow_model (WgTableView *self)
{
  WgTablePaint *paint = &self->paint;
  WgTable *table = wg_table_model_get_table (self->model);
  WgRows *rows = wg_table_model_get_rows (self->model);
  g_autoptr (WgTable) old = paint->table;
  gboolean descended = paint->descends;
  int sorted = paint->sorted_column;

  g_clear_pointer (&paint->rows, wg_rows_unref);
  paint->rows = rows != NULL ? wg_rows_ref (rows) : NULL;
  paint->table = table != NULL ? wg_table_ref (table) : NULL;
  paint->sorted_column = wg_table_model_get_sorted_column (self->model, &paint->descends);
  if (table != old)
    {
      wg_cursor_clear (&paint->cursor);
      paint->cursor.table = table;
      wg_table_paint_measure (paint);
      wg_table_scroll_to_start (&self->scroll, GTK_ORIENTATION_HORIZONTAL);
    }
  paint->position = find_position (self, self->selected);
  self->scroll.is_revealing =
      paint->position >= 0 && (paint->sorted_column < 0 ||
                               (sorted == paint->sorted_column && descended == paint->descends));
  wg_table_scroll_to_start (&self->scroll, GTK_ORIENTATION_VERTICAL);
  /* The scrolled window must be laid out too, since its scrollbars may come or go. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
wg_table_view_show_summary (WgTableView *self, WgTable *table, WgTable *searched, gboolean numbered)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  self->selected = WG_NO_ROW;
  self->paint.column = -1;
  self->paint.numbered = numbered;
  wg_table_view_set_ranges (self, NULL);
  wg_table_model_set_table (self->model, table, searched);
}

void
wg_table_view_show (WgTableView *self, WgTable *table, gboolean numbered)
{
  wg_table_view_show_summary (self, table, NULL, numbered);
}

WgTableModel *
wg_table_view_get_model (WgTableView *self)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self), NULL);

  return self->model;
}

void
wg_table_view_set_style_func (WgTableView *self, WgCellStyleFunc func, gpointer data)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  self->paint.get_style = func;
  self->paint.style_data = data;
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

static void
select_cell (WgTableView *self, gint64 row, gint64 position, int column)
{
  self->selected = row;
  self->paint.position = position;
  self->paint.column = column;
  self->scroll.is_revealing = position >= 0;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
wg_table_view_select (WgTableView *self, gint64 row, int column)
{
  g_return_if_fail (WG_IS_TABLE_VIEW (self));

  if (row != self->selected || column != self->paint.column)
    select_cell (self, row,
                 row == self->selected ? self->paint.position : find_position (self, row), column);
}

gint64
wg_table_view_get_selected (WgTableView *self)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self), WG_NO_ROW);

  return self->selected;
}

int
wg_table_view_get_selected_column (WgTableView *self)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self), -1);

  return self->paint.column;
}

static void
pick (WgTableView *self, gint64 position, int column, guint signal)
{
  select_cell (self, wg_table_paint_get_row (&self->paint, position), position, column);
  g_signal_emit (self, signal, 0, self->selected, column);
}

gboolean
wg_table_view_step (WgTableView *self, int direction)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self) && ABS (direction) == 1, FALSE);

  gint64 count = wg_table_paint_count (&self->paint);
  gint64 position =
      self->paint.position < 0 && direction < 0 ? count - 1 : self->paint.position + direction;
  if (position < 0 || position >= count)
    return FALSE;
  pick (self, position, self->paint.column, picked_signal);
  return TRUE;
}

static graphene_point_t
locate (WgTableView *self, gint64 position, int column)
{
  return wg_table_paint_locate (&self->paint, position, column,
                                wg_table_scroll_get_left (&self->scroll),
                                wg_table_scroll_get_top (&self->scroll));
}

gboolean
wg_table_view_locate (WgTableView *self, gint64 row, int column, graphene_point_t *point)
{
  g_return_val_if_fail (WG_IS_TABLE_VIEW (self) && point != NULL, FALSE);

  *point = locate (self, find_position (self, row), column);
  return (row == WG_NO_ROW || point->y > self->paint.header_height) &&
         gtk_widget_contains (GTK_WIDGET (self), point->x, point->y);
}

static gboolean
find_cell (WgTableView *self, double x, double y, gint64 *position, int *column)
{
  return wg_table_paint_find_cell (&self->paint, x, y, wg_table_scroll_get_left (&self->scroll),
                                   wg_table_scroll_get_top (&self->scroll), position, column);
}

static gboolean
is_on_link (WgTableView *self, double x, double y)
{
  gint64 position;
  int column;

  return find_cell (self, x, y, &position, &column) && position >= 0 && column >= 0 &&
         wg_table_paint_get_style (&self->paint, position, column, NULL) == WG_CELL_LINK &&
         wg_table_paint_hits_text (&self->paint, position, column,
                                   x + wg_table_scroll_get_left (&self->scroll));
}

static void
show_menu (WgTableView *self, gint64 position, int column, graphene_point_t point)
{
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = wg_table_menu_new (self->model, wg_table_paint_get_row (&self->paint, position),
                                  column, self->can_filter);
  wg_table_menu_pop_up (self->menu, GTK_WIDGET (self), point);
}

static void
on_pressed (WgTableView *self, int n_presses, double x, double y, GtkGestureSingle *click)
{
  gboolean wants_menu = gtk_gesture_single_get_current_button (click) == GDK_BUTTON_SECONDARY;
  gint64 position;
  int column;

  if (!wants_menu && gtk_gesture_single_get_current_button (click) != GDK_BUTTON_PRIMARY)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (!find_cell (self, x, y, &position, &column))
    return;
  if (position >= 0)
    pick (self, position, column,
          !wants_menu && (n_presses == 2 || is_on_link (self, x, y)) ? followed_signal
                                                                     : picked_signal);
  else if (!wants_menu)
    wg_table_model_turn_order (self->model, column);
  if (wants_menu && self->paint.table != NULL && (position >= 0 || column >= 0))
    show_menu (self, position, column, GRAPHENE_POINT_INIT (x, y));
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

  if (wg_table_paint_count (paint) == 0 || (modifiers & GDK_ALT_MASK) ||
      (self->menu != NULL && gtk_widget_get_visible (self->menu)))
    return FALSE;
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK)))
    {
      show_menu (self, paint->position, MAX (paint->column, 0),
                 locate (self, paint->position, MAX (paint->column, 0)));
      return TRUE;
    }

  gboolean follows = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  gint64 position;
  int column;
  if (!wg_table_scroll_follow_key (paint, key, &position, &column) && !follows)
    return FALSE;
  pick (self, position, column, follows ? followed_signal : picked_signal);
  return TRUE;
}

/* Tab stops at the table once, whichever of its cells then has the focus. */
static gboolean
wg_table_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (GTK_IS_POPOVER (child))
    return gtk_widget_child_focus (child, direction);
  return child == NULL && !gtk_widget_is_focus (widget) && gtk_widget_grab_focus (widget);
}

static gboolean
wg_table_view_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  WgTableView *self = WG_TABLE_VIEW (widget);
  gint64 position;
  int column;

  if (keyboard || !find_cell (self, x, y, &position, &column) || column < 0)
    return FALSE;

  g_autofree char *text = wg_table_paint_dup_tooltip (&self->paint, position, column);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* Whatever changes what is in sight is drawn, so this is the one place to tell a screen reader. */
static void
wg_table_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WgTableView *self = WG_TABLE_VIEW (widget);

  wg_table_draw (&self->paint, snapshot, wg_table_scroll_get_left (&self->scroll),
                 wg_table_scroll_get_top (&self->scroll));
  if (self->telling == 0)
    self->telling = g_idle_add (tell_screen_reader, self);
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
  wg_table_scroll_allocate (&self->scroll, paint, width, height);
  wg_table_access_allocate (widget);
  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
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
mark_problem (GtkWidget *entry, GParamSpec *spec, WgTableModel *model)
{
  wg_widgets_set_class (entry, "error", wg_table_model_get_problem (model) != NULL);
}

static void
attach_entry (WgTableView *self, GtkEditable *entry)
{
  self->can_filter = TRUE;
  g_object_bind_property (entry, "text", self->model, "filter",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (self->model, "notify::problem", G_CALLBACK (mark_problem), entry,
                           G_CONNECT_SWAPPED);
}

static void
wg_table_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WgTableView *self = WG_TABLE_VIEW (object);

  if (id == PROP_FILTER_ENTRY)
    attach_entry (self, g_value_get_object (value));
  else if (id <= PROP_VADJUSTMENT)
    wg_table_scroll_set_adjustment (&self->scroll, id - PROP_HADJUSTMENT,
                                    g_value_get_object (value), GTK_WIDGET (self));
}

static void
wg_table_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, WG_TABLE_VIEW (object)->scroll.adjustments[id - PROP_HADJUSTMENT]);
  else if (id == PROP_MODEL)
    g_value_set_object (value, WG_TABLE_VIEW (object)->model);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
wg_table_view_dispose (GObject *object)
{
  WgTableView *self = WG_TABLE_VIEW (object);

  g_clear_handle_id (&self->telling, g_source_remove);
  self->menu = NULL;
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL;)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (wg_table_view_parent_class)->dispose (object);
}

static void
wg_table_view_finalize (GObject *object)
{
  WgTableView *self = WG_TABLE_VIEW (object);

  wg_cursor_clear (&self->paint.cursor);
  g_clear_pointer (&self->paint.table, wg_table_unref);
  g_clear_pointer (&self->paint.rows, wg_rows_unref);
  g_clear_pointer (&self->paint.ranges, g_array_unref);
  g_array_unref (self->paint.edges);
  g_object_unref (self->model);
  g_clear_object (&self->scroll.adjustments[0]);
  g_clear_object (&self->scroll.adjustments[1]);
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
  G_OBJECT_CLASS (class)->dispose = wg_table_view_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_table_view_finalize;
  widget_class->focus = wg_table_view_focus;
  widget_class->snapshot = wg_table_view_snapshot;
  widget_class->size_allocate = wg_table_view_size_allocate;
  widget_class->css_changed = wg_table_view_css_changed;
  widget_class->query_tooltip = wg_table_view_query_tooltip;
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_object_class_override_property (G_OBJECT_CLASS (class), PROP_HADJUSTMENT + i, properties[i]);
  g_object_class_install_property (G_OBJECT_CLASS (class), PROP_MODEL,
                                   g_param_spec_object ("model", NULL, NULL, WG_TYPE_TABLE_MODEL,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (G_OBJECT_CLASS (class), PROP_FILTER_ENTRY,
                                   g_param_spec_object ("filter-entry", NULL, NULL,
                                                        GTK_TYPE_EDITABLE,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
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
  self->paint = (WgTablePaint){ GTK_WIDGET (self), .sorted_column = -1, .position = -1,
                                .column = -1, .edges = g_array_new (FALSE, FALSE, sizeof (int)) };
  self->selected = WG_NO_ROW;
  self->model = g_object_new (WG_TYPE_TABLE_MODEL, NULL);
  g_signal_connect_object (self->model, "changed", G_CALLBACK (follow_model), self,
                           G_CONNECT_SWAPPED);
  wg_table_paint_measure (&self->paint);
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  listen (self, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL), "pressed",
          G_CALLBACK (on_pressed));
  listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
