#include "shell/panes/wg-node-row.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define GAP 6
#define SIZE_CHARS 7

struct _WgNodeRow
{
  GtkWidget parent_instance;
  GtkWidget *icon, *name, *kind, *size;
  WgNode *node;
};

G_DEFINE_FINAL_TYPE (WgNodeRow, wg_node_row, GTK_TYPE_WIDGET)

static void
show_state (WgNodeRow *self)
{
  const WgNodeInfo *info = wg_node_get_info (self->node);
  gboolean damaged = wg_node_is_damaged (self->node);

  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon),
                                damaged ? "dialog-warning-symbolic" : info->icon);
  wg_widgets_set_class (GTK_WIDGET (self), "error", damaged);
  wg_widgets_set_label (self->icon, damaged ? _ ("Damaged or unreadable") : info->kind);
}

void
wg_node_row_set_node (WgNodeRow *self, WgNode *node)
{
  g_return_if_fail (WG_IS_NODE_ROW (self));

  if (self->node != NULL)
    g_signal_handlers_disconnect_by_data (self->node, self);
  g_set_object (&self->node, node);
  if (node == NULL)
    return;

  const WgNodeInfo *info = wg_node_get_info (node);
  g_autofree char *size = info->size >= 1000 ? g_format_size (info->size)
                          : info->size >= 0  ? g_strdup_printf (_ ("%d B"), (int) info->size)
                                             : NULL;
  gtk_label_set_text (GTK_LABEL (self->name), info->name);
  gtk_label_set_text (GTK_LABEL (self->kind), info->kind);
  gtk_label_set_text (GTK_LABEL (self->size), size ?: "");
  show_state (self);
  g_signal_connect_swapped (node, "changed", G_CALLBACK (show_state), self);
}

static int
get_natural_width (GtkWidget *child)
{
  int width;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width;
}

static void
measure (GtkWidget *widget,
         GtkOrientation orientation,
         int for_size,
         int *minimum,
         int *natural,
         int *minimum_baseline,
         int *natural_baseline)
{
  WgNodeRow *self = WG_NODE_ROW (widget);
  int icon, name;

  gtk_widget_measure (self->icon, orientation, -1, &icon, NULL, NULL, NULL);
  gtk_widget_measure (self->name, orientation, -1, &name, NULL, NULL, NULL);
  *minimum = *natural =
      orientation == GTK_ORIENTATION_HORIZONTAL ? icon + GAP + name : MAX (icon, name);
}

static void
place (GtkWidget *child, int x, int width, int height)
{
  GtkWidget *row = gtk_widget_get_parent (child);

  if (gtk_widget_get_direction (row) == GTK_TEXT_DIR_RTL)
    x = gtk_widget_get_width (row) - x - width;
  gtk_widget_size_allocate (child, &(GtkAllocation){ x, 0, width, height }, -1);
}

/* The size goes first when room is short, because the class says more. */
static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WgNodeRow *self = WG_NODE_ROW (widget);
  int icon = get_natural_width (self->icon);
  int name = MIN (get_natural_width (self->name), width - icon - GAP);
  int kind = get_natural_width (self->kind), size = get_natural_width (self->size);
  int room = width - icon - name - 3 * GAP;
  gboolean has_size = kind + GAP + size <= room;

  place (self->icon, 0, icon, height);
  place (self->name, icon + GAP, name, height);
  gtk_widget_set_child_visible (self->size, has_size);
  gtk_widget_set_child_visible (self->kind, kind <= room);
  if (has_size)
    place (self->size, width - size, size, height);
  if (kind <= room)
    place (self->kind, width - kind - (has_size ? GAP + size : 0), kind, height);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  WgNodeRow *self = WG_NODE_ROW (widget);
  g_autofree char *text = g_strdup_printf (
      "%s\n%s  %s", gtk_label_get_text (GTK_LABEL (self->name)),
      gtk_label_get_text (GTK_LABEL (self->kind)), gtk_label_get_text (GTK_LABEL (self->size)));

  gtk_tooltip_set_text (tooltip, text);
  return !gtk_widget_get_child_visible (self->size);
}

static void
wg_node_row_dispose (GObject *object)
{
  wg_node_row_set_node (WG_NODE_ROW (object), NULL);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL;)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (wg_node_row_parent_class)->dispose (object);
}

static void
wg_node_row_class_init (WgNodeRowClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_node_row_dispose;
  GTK_WIDGET_CLASS (class)->measure = measure;
  GTK_WIDGET_CLASS (class)->size_allocate = size_allocate;
  GTK_WIDGET_CLASS (class)->query_tooltip = query_tooltip;
}

static GtkWidget *
add (WgNodeRow *self, GtkWidget *child)
{
  gtk_widget_set_has_tooltip (child, FALSE);
  gtk_widget_set_parent (child, GTK_WIDGET (self));
  return child;
}

static void
wg_node_row_init (WgNodeRow *self)
{
  self->icon = add (self, gtk_image_new ());
  self->name = add (self, wg_widgets_new_label (NULL, NULL, 0));
  self->kind = add (self, wg_widgets_new_dim_cell (NULL));
  self->size = add (self, wg_widgets_new_number_cell (NULL));
  gtk_label_set_width_chars (GTK_LABEL (self->size), SIZE_CHARS);
  g_object_set (self, "hexpand", TRUE, "has-tooltip", TRUE, NULL);
}
