#include "shell/widgets/wg-table-access.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgTablePart
{
  GtkWidget parent_instance;
  GtkAllocation box;
  char *label;
};

G_DEFINE_FINAL_TYPE (WgTablePart, wg_table_part, GTK_TYPE_WIDGET)

void
wg_table_access_allocate (GtkWidget *parent)
{
  g_return_if_fail (GTK_IS_WIDGET (parent));

  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (WG_IS_TABLE_PART (child))
      {
        gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate (child, &WG_TABLE_PART (child)->box, -1);
      }
}

static void
wg_table_part_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  wg_table_access_allocate (widget);
}

static void
wg_table_part_dispose (GObject *object)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL;)
    gtk_widget_unparent (child);
  g_clear_pointer (&WG_TABLE_PART (object)->label, g_free);
  G_OBJECT_CLASS (wg_table_part_parent_class)->dispose (object);
}

static void
wg_table_part_class_init (WgTablePartClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_table_part_dispose;
  GTK_WIDGET_CLASS (class)->size_allocate = wg_table_part_size_allocate;
}

static void
wg_table_part_init (WgTablePart *self)
{
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
}

static GtkWidget *
find_next_part (GtkWidget *parent, GtkWidget *before)
{
  GtkWidget *next =
      before != NULL ? gtk_widget_get_next_sibling (before) : gtk_widget_get_first_child (parent);

  while (next != NULL && !WG_IS_TABLE_PART (next))
    next = gtk_widget_get_next_sibling (next);
  return next;
}

/* Returns the part that follows `before`, made or moved as need be. Takes ownership of `label`. */
static GtkWidget *
place_part (
    GtkWidget *parent, GtkWidget *before, GtkAccessibleRole role, GtkAllocation box, char *label)
{
  GtkWidget *widget = find_next_part (parent, before);

  if (widget == NULL)
    gtk_widget_set_parent (
        widget = g_object_new (WG_TYPE_TABLE_PART, "accessible-role", role, NULL), parent);

  WgTablePart *part = WG_TABLE_PART (widget);
  g_autofree char *old = part->label;
  if (!gdk_rectangle_equal (&box, &part->box))
    gtk_widget_queue_allocate (parent);
  if (g_strcmp0 (label, old) != 0)
    gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                    -1);
  part->box = box;
  part->label = label;
  return widget;
}

/* The focus must not be in a part that goes. */
static void
drop_parts_after (GtkWidget *view, GtkWidget *parent, GtkWidget *last)
{
  for (GtkWidget *spare; (spare = find_next_part (parent, last)) != NULL;)
    {
      if (gtk_widget_get_state_flags (spare) & GTK_STATE_FLAG_FOCUS_WITHIN)
        gtk_widget_grab_focus (view);
      gtk_widget_unparent (spare);
    }
}

/* GTK has no way to tie a cell to its heading, so each cell says it. */
static char *
describe_cell (WgTablePaint *paint, gint64 position, int column)
{
  g_autofree char *heading = wg_table_dup_heading (paint->table, column);

  if (position < 0)
    return g_strdup_printf (column != paint->sorted_column ? "%s"
                            : paint->descends              ? _ ("%s, descending")
                                                           : _ ("%s, ascending"),
                            heading);

  g_autofree char *value = wg_table_paint_format (paint, position, column, WG_LONGEST_CELL);
  WgCellStyle style = wg_table_paint_get_style (paint, position, column, NULL);
  return g_strdup_printf (style == WG_CELL_LINK          ? _ ("%s: %s, link")
                          : style == WG_CELL_BROKEN_LINK ? _ ("%s: %s, leads nowhere")
                                                         : "%s: %s",
                          heading,
                          value == NULL    ? _ ("unreadable")
                          : *value == '\0' ? _ ("empty")
                                           : value);
}

/* A selected row is read out whole, and a selected cell says which row it is in. */
static char *
describe_part (WgTablePaint *paint, gint64 position, int column)
{
  gboolean is_selected = position >= 0 && position == paint->position && column == paint->column;
  int first = column >= 0 ? column : 0, end = column >= 0   ? column + 1
                                              : is_selected ? (int) paint->table->columns->len
                                                            : 0;
  GString *text = g_string_new (position < 0 && column < 0 ? _ ("Headings") : NULL);

  if (position >= 0 && (column < 0 || is_selected))
    g_string_printf (text, _ ("Row %" PRId64), wg_table_paint_get_row (paint, position));
  for (int i = first; i < end; i++)
    {
      g_autofree char *cell = describe_cell (paint, position, i);

      g_string_append_printf (text, "%s%s", text->len > 0 ? ". " : "", cell);
    }
  return g_string_free (text, FALSE);
}

static void
mark_selected (GtkWidget *part, gboolean is_selected, GtkWidget **selected)
{
  if (is_selected)
    *selected = part;
  if (is_selected == gtk_widget_get_focusable (part))
    return;
  gtk_widget_set_focusable (part, is_selected);
  gtk_accessible_update_state (GTK_ACCESSIBLE (part), GTK_ACCESSIBLE_STATE_SELECTED, is_selected,
                               -1);
}

static GtkWidget *
place_row (
    WgTablePaint *paint, GtkWidget *before, gint64 position, int left, int y, GtkWidget **selected)
{
  int width = gtk_widget_get_width (paint->widget),
      height = position < 0 ? paint->header_height : paint->line_height;
  gboolean has_selection = position >= 0 && position == paint->position;
  GtkWidget *row =
      place_part (paint->widget, before, GTK_ACCESSIBLE_ROLE_ROW,
                  (GtkAllocation){ 0, y, width, height }, describe_part (paint, position, -1));
  GtkWidget *cell = NULL;

  mark_selected (row, has_selection && paint->column < 0, selected);
  for (int column = 0; column < (int) paint->table->columns->len; column++)
    {
      int start = wg_table_paint_get_edge (paint, column) - left,
          end = wg_table_paint_get_edge (paint, column + 1) - left;

      if (end <= wg_table_paint_get_edge (paint, 0) || start >= width)
        continue;
      cell = place_part (row, cell,
                         position < 0 ? GTK_ACCESSIBLE_ROLE_COLUMN_HEADER
                                      : GTK_ACCESSIBLE_ROLE_GRID_CELL,
                         (GtkAllocation){ start, 0, end - start, height },
                         describe_part (paint, position, column));
      mark_selected (cell, has_selection && column == paint->column, selected);
    }
  drop_parts_after (paint->widget, row, cell);
  return row;
}

void
wg_table_access_update (WgTablePaint *paint, int left, gint64 top)
{
  g_return_if_fail (paint != NULL);

  GtkWidget *view = paint->widget, *selected = NULL;
  GtkWidget *row = paint->table != NULL ? place_row (paint, NULL, -1, left, 0, &selected) : NULL;
  int y = paint->header_height - top % paint->line_height;

  for (gint64 position = top / paint->line_height;
       position < wg_table_paint_count (paint) && y < gtk_widget_get_height (view);
       position++, y += paint->line_height)
    row = place_row (paint, row, position, left, y, &selected);
  drop_parts_after (view, view, row);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_RELATION_ROW_COUNT,
                                  (int) MIN (wg_table_paint_count (paint), G_MAXINT),
                                  GTK_ACCESSIBLE_RELATION_COL_COUNT,
                                  paint->table != NULL ? (int) paint->table->columns->len : 0, -1);
  if (gtk_widget_is_focus (view) || WG_IS_TABLE_PART (gtk_widget_get_focus_child (view)))
    gtk_widget_grab_focus (selected ?: view);
}
