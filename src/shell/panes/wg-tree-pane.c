#include "shell/panes/wg-tree-pane.h"

#include "base/wg-job.h"
#include "shell/panes/wg-search-results.h"
#include "shell/panes/wg-tree-rows.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgTreePane
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkStack *stack;
  GtkColumnView *view;
  WgSearchResults *results;

  WgSelection *selection;
  WgTreeRows *rows; /* NULL until the tree has caught up with a new document */
  guint catching_up;
};

G_DEFINE_FINAL_TYPE (WgTreePane, wg_tree_pane, GTK_TYPE_BOX)

/* GTK calls this for every row that it shows, so it must not read anything. */
static GListModel *
create_children (gpointer node, gpointer data)
{
  return wg_node_has_flag (node, WG_NODE_HAS_CHILDREN) ? g_object_ref (wg_node_get_model (node))
                                                       : NULL;
}

static void
load_run (gpointer data, WgJob *job)
{
  g_ptr_array_unref (wg_node_load_children (*(WgNode **) data));
}

static void
load_done (gpointer self, gpointer data, const GError *error)
{
  wg_node_publish (*(WgNode **) data);
}

static void
load_clear (gpointer data)
{
  g_object_unref (*(WgNode **) data);
}

static void
on_expanded (WgTreePane *self, GParamSpec *spec, GtkTreeListRow *row)
{
  static const WgJobType type = { load_run, load_done, load_clear, G_PRIORITY_HIGH };
  g_autoptr (WgNode) node = gtk_tree_list_row_get_item (row);

  if (node != NULL && gtk_tree_list_row_get_expanded (row) && !wg_node_is_published (node))
    wg_job_start (&type, self, NULL,
                  g_memdup2 (&(WgNode *){ g_object_ref (node) }, sizeof (WgNode *)));
}

static GtkWidget *
create_name (gpointer data)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
            *label = wg_widgets_new_label (NULL, NULL, 0);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_MIDDLE);
  gtk_box_append (GTK_BOX (box), gtk_image_new ());
  gtk_box_append (GTK_BOX (box), label);
  return g_object_new (GTK_TYPE_TREE_EXPANDER, "child", box, "focusable", FALSE, NULL);
}

static void
show_state (WgNode *node, GtkWidget *box)
{
  gboolean damaged = wg_node_is_damaged (node);
  gtk_image_set_from_icon_name (GTK_IMAGE (gtk_widget_get_first_child (box)),
                                damaged ? "dialog-warning-symbolic"
                                        : wg_node_get_info (node)->icon);
  wg_widgets_set_class (box, "error", damaged);
  wg_widgets_set_label (gtk_widget_get_first_child (box),
                        damaged ? _ ("Damaged or unreadable") : wg_node_get_info (node)->kind);
}

static void
bind_name (GtkWidget *expander, GtkListItem *item, gpointer self)
{
  WgNode *node = wg_widgets_get_item (item);
  GtkWidget *box = gtk_tree_expander_get_child (GTK_TREE_EXPANDER (expander));

  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (expander), gtk_list_item_get_item (item));
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), wg_node_get_info (node)->name);
  show_state (node, box);
  /* A row forgets its item when it is removed, which is before it is unbound. */
  g_object_set_data_full (G_OBJECT (box), "node", g_object_ref (node), g_object_unref);
  g_signal_connect (node, "changed", G_CALLBACK (show_state), box);
  g_signal_connect_swapped (gtk_list_item_get_item (item), "notify::expanded",
                            G_CALLBACK (on_expanded), self);
}

static void
unbind_name (GtkWidget *expander, GtkListItem *item, gpointer self)
{
  GtkWidget *box = gtk_tree_expander_get_child (GTK_TREE_EXPANDER (expander));

  g_signal_handlers_disconnect_by_data (g_object_get_data (G_OBJECT (box), "node"), box);
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item), self);
  g_object_set_data (G_OBJECT (box), "node", NULL);
  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (expander), NULL);
}

static void
bind_kind (GtkWidget *label, GtkListItem *item, gpointer data)
{
  gtk_label_set_text (GTK_LABEL (label), wg_node_get_info (wg_widgets_get_item (item))->kind);
}

static void
bind_size (GtkWidget *label, GtkListItem *item, gpointer data)
{
  gint64 size = wg_node_get_info (wg_widgets_get_item (item))->size;
  g_autofree char *text = size >= 1000 ? g_format_size (size)
                          : size >= 0  ? g_strdup_printf (_ ("%d B"), (int) size)
                                       : NULL;

  gtk_label_set_text (GTK_LABEL (label), text ?: "");
}

static void
on_row_chosen (WgTreePane *self)
{
  g_clear_handle_id (&self->catching_up, g_source_remove);
  wg_selection_go_to_node (self->selection, wg_tree_rows_get_selected (self->rows));
}

static void
on_activate (WgTreePane *self, guint position)
{
  if (self->rows == NULL)
    return;
  g_autoptr (GtkTreeListRow) row =
      gtk_tree_list_model_get_row (wg_tree_rows_get_tree (self->rows), position);

  gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
}

/* Opens every row above `node`'s. */
static GtkTreeListRow *
reveal (WgTreePane *self, WgNode *node)
{
  WgNode *parent = wg_node_get_parent (node);
  g_autoptr (GtkTreeListRow) parent_row = parent != NULL ? reveal (self, parent) : NULL;
  guint position;

  if (!g_list_store_find (G_LIST_STORE (parent != NULL ? wg_node_get_model (parent)
                                                       : gtk_tree_list_model_get_model (
                                                             wg_tree_rows_get_tree (self->rows))),
                          node, &position))
    return NULL;
  if (parent == NULL)
    return gtk_tree_list_model_get_child_row (wg_tree_rows_get_tree (self->rows), position);
  if (parent_row == NULL)
    return NULL;
  gtk_tree_list_row_set_expanded (parent_row, TRUE);
  return gtk_tree_list_row_get_child_row (parent_row, position);
}

/* GTK takes long to drop or build 200 rows, so each of these steps has a turn of the main loop to
 * itself. No frame comes between them. */
static gboolean
catch_up (gpointer data)
{
  WgTreePane *self = data;

  if (self->rows == NULL && gtk_column_view_get_model (self->view) != NULL)
    {
      gtk_column_view_set_model (self->view, NULL);
      return G_SOURCE_CONTINUE;
    }
  if (self->rows == NULL)
    {
      GListModel *roots = wg_document_get_model (wg_selection_get_document (self->selection));

      self->rows = wg_tree_rows_new (self->view, g_object_ref (roots), create_children);
      g_signal_connect_object (self->rows, "chosen", G_CALLBACK (on_row_chosen), self,
                               G_CONNECT_SWAPPED);
    }

  WgNode *node = wg_selection_get_node (self->selection);
  g_autoptr (GtkTreeListRow) row = node != NULL ? reveal (self, node) : NULL;
  self->catching_up = 0;
  if (row != NULL)
    {
      gtk_tree_list_row_set_expanded (row, TRUE);
      wg_tree_rows_select (self->rows, row);
    }
  return G_SOURCE_REMOVE;
}

static void
start_catching_up (WgTreePane *self)
{
  if (self->catching_up == 0)
    self->catching_up = g_idle_add_full (G_PRIORITY_HIGH_IDLE, catch_up, self, NULL);
}

static void
follow_node (WgTreePane *self)
{
  g_clear_handle_id (&self->catching_up, g_source_remove);
  /* A window's first frame must not have an empty tree, and there are no rows to drop. */
  if (gtk_column_view_get_model (self->view) == NULL)
    catch_up (self);
  else if (self->rows == NULL ||
           wg_tree_rows_get_selected (self->rows) != wg_selection_get_node (self->selection))
    start_catching_up (self);
}

static void
on_search_changed (WgTreePane *self)
{
  g_autofree char *query = g_strstrip (g_strdup (gtk_editable_get_text (self->search)));

  gtk_stack_set_visible_child_name (self->stack, *query != '\0' ? "results" : "tree");
  wg_search_results_find (self->results, query);
  if (*query == '\0' && self->rows != NULL)
    wg_tree_rows_scroll_to_selected (self->rows);
}

static void
on_search_stopped (WgTreePane *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_child_focus (GTK_WIDGET (self->view), GTK_DIR_TAB_FORWARD);
}

static void
on_search_activated (WgTreePane *self)
{
  wg_search_results_choose_first (self->results);
}

static void
follow_document (WgTreePane *self)
{
  if (self->rows != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->rows), self);
  start_catching_up (self);
  if (!wg_selection_is_reload (self->selection))
    gtk_editable_set_text (self->search, "");
  on_search_changed (self);
}

void
wg_tree_pane_attach (WgTreePane *self, WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_TREE_PANE (self));

  self->selection = wg_workspace_get_selection (workspace);
  wg_search_results_attach (self->results, self->selection);
  g_signal_connect_object (self->selection, "document-changed", G_CALLBACK (follow_document), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED);
}

void
wg_tree_pane_search (WgTreePane *self, const char *query)
{
  g_return_if_fail (WG_IS_TREE_PANE (self));

  if (query != NULL)
    gtk_editable_set_text (self->search, query);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
}

static void
wg_tree_pane_unroot (GtkWidget *widget)
{
  g_clear_handle_id (&WG_TREE_PANE (widget)->catching_up, g_source_remove);
  GTK_WIDGET_CLASS (wg_tree_pane_parent_class)->unroot (widget);
}

static void
wg_tree_pane_class_init (WgTreePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->unroot = wg_tree_pane_unroot;

  g_type_ensure (WG_TYPE_SEARCH_RESULTS);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("tree-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgTreePane, search);
  gtk_widget_class_bind_template_child (widget_class, WgTreePane, stack);
  gtk_widget_class_bind_template_child (widget_class, WgTreePane, view);
  gtk_widget_class_bind_template_child (widget_class, WgTreePane, results);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
}

static void
wg_tree_pane_init (WgTreePane *self)
{
  static const WgRowType name = { create_name, bind_name, unbind_name },
                         kind = { wg_widgets_new_dim_cell, bind_kind },
                         size = { wg_widgets_new_number_cell, bind_size };

  gtk_widget_init_template (GTK_WIDGET (self));
  wg_widgets_add_column (self->view, _ ("Name"), 0, &name, self);
  wg_widgets_add_column (self->view, _ ("Class"), 88, &kind, self);
  wg_widgets_add_column (self->view, _ ("Size"), 76, &size, self);
  wg_widgets_add_tree_keys (self->view);
}
