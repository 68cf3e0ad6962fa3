#include "shell/panes/wg-fields-pane.h"

#include "core/selection/wg-field-list.h"
#include "shell/panes/wg-tree-rows.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define LONGEST_VALUE 300

struct _WgFieldsPane
{
  AdwBin parent_instance;
  GtkColumnView *view;
  WgSelection *selection;
  WgTreeRows *rows; /* NULL while the pane is hidden */
  guint dropping;
};

G_DEFINE_FINAL_TYPE (WgFieldsPane, wg_fields_pane, ADW_TYPE_BIN)

static const WgField *
get_field (GtkListItem *item)
{
  return wg_field_list_get_field (wg_widgets_get_item (item));
}

static GListModel *
create_children (gpointer item, gpointer data)
{
  return g_list_model_get_n_items (item) > 0 ? g_object_ref (item) : NULL;
}

static void
show_state (GtkWidget *label, const WgField *field)
{
  wg_widgets_set_class (label, "default-field", field->state == WG_FIELD_DEFAULT);
  wg_widgets_set_class (label, "unknown-field", field->state == WG_FIELD_UNKNOWN);
  wg_widgets_set_class (label, "failed-field", field->state == WG_FIELD_FAILED);
}

static GtkWidget *
create_name (gpointer data)
{
  return g_object_new (GTK_TYPE_TREE_EXPANDER, "child", wg_widgets_new_label (NULL, NULL, 0),
                       "focusable", FALSE, NULL);
}

static void
bind_name (GtkWidget *expander, GtkListItem *item, gpointer data)
{
  GtkWidget *label = gtk_tree_expander_get_child (GTK_TREE_EXPANDER (expander));
  const WgField *field = get_field (item);

  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (expander), gtk_list_item_get_item (item));
  gtk_label_set_text (GTK_LABEL (label), field->name);
  show_state (label, field);
}

static gboolean
on_link (GtkLabel *label, const char *uri, WgFieldsPane *self)
{
  wg_selection_follow (self->selection, g_object_get_data (G_OBJECT (label), "field"));
  return TRUE;
}

static GtkWidget *
create_value (gpointer self)
{
  GtkWidget *label = wg_widgets_new_label (NULL, "numeric", 0);

  g_signal_connect (label, "activate-link", G_CALLBACK (on_link), self);
  return label;
}

static void
bind_value (GtkWidget *widget, GtkListItem *item, gpointer data)
{
  const WgField *field = get_field (item);
  GtkLabel *label = GTK_LABEL (widget);
  g_autofree char *whole = wg_field_format_value (field);
  g_autofree char *value =
      *whole == '\0' && field->state == WG_FIELD_FAILED
          ? g_strdup (_ ("reading stopped here"))
          : g_utf8_substring (whole, 0, MIN (LONGEST_VALUE, g_utf8_strlen (whole, -1)));
  g_autofree char *link =
      field->link != 0 ? g_markup_printf_escaped ("<a href='field'>%s</a>", value) : NULL;

  /* The end of a path says more than its start. */
  gtk_label_set_ellipsize (label, link != NULL ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
  if (link != NULL)
    gtk_label_set_markup (label, link);
  else
    gtk_label_set_text (label, value);
  gtk_widget_set_can_focus (widget, FALSE);
  g_object_set_data (G_OBJECT (label), "field", (gpointer) field);
  show_state (widget, field);
}

static void
bind_type (GtkWidget *label, GtkListItem *item, gpointer data)
{
  gtk_label_set_text (GTK_LABEL (label), get_field (item)->type);
}

static void
bind_offset (GtkWidget *label, GtkListItem *item, gpointer data)
{
  const WgLocation *location = &get_field (item)->location;
  g_autofree char *text = g_strdup_printf ("0x%" PRIX64, location->offset);

  gtk_label_set_text (GTK_LABEL (label), location->source != NULL ? text : "");
}

static void
bind_size (GtkWidget *label, GtkListItem *item, gpointer data)
{
  const WgLocation *location = &get_field (item)->location;
  g_autofree char *text = g_strdup_printf ("%" PRIu64, location->size);

  gtk_label_set_text (GTK_LABEL (label), location->source != NULL ? text : "");
}

const WgField *
wg_fields_pane_get_selected (WgFieldsPane *self)
{
  g_return_val_if_fail (WG_IS_FIELDS_PANE (self), NULL);

  WgFieldList *item = self->rows != NULL ? wg_tree_rows_get_selected (self->rows) : NULL;

  return item != NULL ? wg_field_list_get_field (item) : NULL;
}

static void
on_row_chosen (WgFieldsPane *self)
{
  wg_selection_select_field (self->selection, wg_fields_pane_get_selected (self));
}

static void
on_activate (WgFieldsPane *self, guint position)
{
  g_autoptr (GtkTreeListRow) row =
      gtk_tree_list_model_get_row (wg_tree_rows_get_tree (self->rows), position);
  g_autoptr (WgFieldList) item = gtk_tree_list_row_get_item (row);
  const WgField *field = wg_field_list_get_field (item);

  if (field->link != 0)
    wg_selection_follow (self->selection, field);
  else
    gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
}

/* Opens every row above `field`'s. */
static GtkTreeListRow *
reveal (WgFieldsPane *self, const WgField *field)
{
  guint position = 0;

  g_ptr_array_find (field->parent->children, field, &position);
  if (field->parent->parent == NULL)
    return gtk_tree_list_model_get_child_row (wg_tree_rows_get_tree (self->rows), position);

  g_autoptr (GtkTreeListRow) parent = reveal (self, field->parent);
  gtk_tree_list_row_set_expanded (parent, TRUE);
  return gtk_tree_list_row_get_child_row (parent, position);
}

static void
follow_place (WgFieldsPane *self)
{
  const WgField *field = wg_selection_get_place (self->selection)->field;

  if (self->rows == NULL || field == wg_fields_pane_get_selected (self))
    return;

  g_autoptr (GtkTreeListRow) row = field != NULL ? reveal (self, field) : NULL;
  wg_tree_rows_select (self->rows, row);
}

static void
open_failure (WgFieldsPane *self, const WgField *parent)
{
  for (guint i = 0; i < wg_field_count_children (parent); i++)
    if (wg_field_get_child (parent, i)->state == WG_FIELD_FAILED)
      {
        g_autoptr (GtkTreeListRow) row = reveal (self, wg_field_get_child (parent, i));

        gtk_tree_list_row_set_expanded (row, TRUE);
        open_failure (self, wg_field_get_child (parent, i));
        return;
      }
}

static gboolean
drop_rows (gpointer data)
{
  WgFieldsPane *self = data;

  self->dropping = 0;
  gtk_column_view_set_model (self->view, NULL);
  return G_SOURCE_REMOVE;
}

/* Rows are costly to build, so a hidden pane has none. They are as costly to drop, which therefore
 * has a turn of the main loop to itself. */
static void
follow_node (WgFieldsPane *self)
{
  WgInspection *inspection = wg_selection_get_described (self->selection);

  g_clear_handle_id (&self->dropping, g_source_remove);
  if (self->rows != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->rows), self);
  if (inspection == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)))
    {
      self->dropping = g_idle_add (drop_rows, self);
      return;
    }

  self->rows = wg_tree_rows_new (GTK_WIDGET (self->view),
                                 G_LIST_MODEL (wg_field_list_new (inspection, inspection->fields)),
                                 create_children, FALSE);
  g_signal_connect_object (self->rows, "chosen", G_CALLBACK (on_row_chosen), self,
                           G_CONNECT_SWAPPED);
  /* A lone record or entity would otherwise be one closed row. */
  if (wg_field_count_children (inspection->fields) == 1)
    {
      g_autoptr (GtkTreeListRow) row = reveal (self, wg_field_get_child (inspection->fields, 0));
      gtk_tree_list_row_set_expanded (row, TRUE);
    }
  open_failure (self, inspection->fields);
  follow_place (self);
}

void
wg_fields_pane_attach (WgFieldsPane *self, WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_FIELDS_PANE (self));

  self->selection = wg_workspace_get_selection (workspace);
  g_signal_connect (self, "notify::visible", G_CALLBACK (follow_node), NULL);
  g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->selection, "fields-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "place-changed", G_CALLBACK (follow_place), self,
                           G_CONNECT_SWAPPED);
}

static void
wg_fields_pane_dispose (GObject *object)
{
  g_clear_handle_id (&WG_FIELDS_PANE (object)->dropping, g_source_remove);
  G_OBJECT_CLASS (wg_fields_pane_parent_class)->dispose (object);
}

static void
wg_fields_pane_class_init (WgFieldsPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_fields_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("fields-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgFieldsPane, view);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
wg_fields_pane_init (WgFieldsPane *self)
{
  static const WgRowType name = { create_name, bind_name }, value = { create_value, bind_value },
                         type = { wg_widgets_new_dim_cell, bind_type };
  static const WgRowType offset = { wg_widgets_new_number_cell, bind_offset },
                         size = { wg_widgets_new_number_cell, bind_size };

  gtk_widget_init_template (GTK_WIDGET (self));
  wg_widgets_add_column (self->view, _ ("Field"), 0, &name, self);
  wg_widgets_add_column (self->view, _ ("Value"), 0, &value, self);
  wg_widgets_add_column (self->view, _ ("Type"), 50, &type, self);
  wg_widgets_add_column (self->view, _ ("Offset"), 78, &offset, self);
  wg_widgets_add_column (self->view, _ ("Size"), 66, &size, self);
  wg_widgets_add_tree_keys (GTK_WIDGET (self->view));
}
