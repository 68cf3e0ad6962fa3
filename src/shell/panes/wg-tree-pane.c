#include "shell/panes/wg-tree-pane.h"

#include "base/wg-job.h"
#include "shell/panes/wg-node-row.h"
#include "shell/panes/wg-search-results.h"
#include "shell/panes/wg-tree-rows.h"
#include "shell/widgets/wg-node-menu.h"
#include "shell/widgets/wg-widgets.h"

struct _WgTreePane
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkStack *stack;
  GtkListView *view;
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
create_row (gpointer data)
{
  return g_object_new (GTK_TYPE_TREE_EXPANDER, "child", g_object_new (WG_TYPE_NODE_ROW, NULL),
                       "focusable", FALSE, NULL);
}

static void
show_row (GtkWidget *expander, GtkTreeListRow *row, WgNode *node)
{
  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (expander), row);
  wg_node_row_set_node (WG_NODE_ROW (gtk_tree_expander_get_child (GTK_TREE_EXPANDER (expander))),
                        node);
}

static void
bind_row (GtkWidget *expander, GtkListItem *item, gpointer self)
{
  show_row (expander, gtk_list_item_get_item (item), wg_widgets_get_item (item));
  g_signal_connect_swapped (gtk_list_item_get_item (item), "notify::expanded",
                            G_CALLBACK (on_expanded), self);
}

static void
unbind_row (GtkWidget *expander, GtkListItem *item, gpointer self)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item), self);
  show_row (expander, NULL, NULL);
}

/* One row is the selection itself, and several are marked. */
static void
on_rows_changed (WgTreePane *self)
{
  g_autoptr (GPtrArray) nodes = wg_widgets_list_selected (gtk_list_view_get_model (self->view));

  wg_selection_set_marked (self->selection, nodes->len > 1 ? g_steal_pointer (&nodes) : NULL);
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

  if (self->rows == NULL && gtk_list_view_get_model (self->view) != NULL)
    {
      gtk_list_view_set_model (self->view, NULL);
      return G_SOURCE_CONTINUE;
    }
  if (self->rows == NULL)
    {
      GListModel *roots = wg_document_get_model (wg_selection_get_document (self->selection));

      self->rows =
          wg_tree_rows_new (GTK_WIDGET (self->view), g_object_ref (roots), create_children, TRUE);
      g_signal_connect_object (gtk_list_view_get_model (self->view), "selection-changed",
                               G_CALLBACK (on_rows_changed), self, G_CONNECT_SWAPPED);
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
  if (gtk_list_view_get_model (self->view) == NULL)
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
  static const WgRowType row = { create_row, bind_row, unbind_row };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->view, factory);
  wg_widgets_add_tree_keys (GTK_WIDGET (self->view));
  wg_node_menu_attach (GTK_WIDGET (self->view), GTK_BOX (self));
}
