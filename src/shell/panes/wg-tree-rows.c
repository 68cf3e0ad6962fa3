#include "shell/panes/wg-tree-rows.h"

#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#define ROWS_A_TURN 36
#define ROWS_EVER_BUILT 216

struct _WgTreeRows
{
  GObject parent_instance;
  GtkWidget *view;
  GtkTreeListModel *tree;
  GtkSliceListModel *slice;
  GtkSelectionModel *selection; /* owns this */
  GtkTreeListRow *selected;     /* may not have been let through yet */
  gboolean selecting;
  gboolean is_pending; /* the view has yet to select it and scroll there */
  guint feeding;
};

G_DEFINE_FINAL_TYPE (WgTreeRows, wg_tree_rows, G_TYPE_OBJECT)

static guint chosen_signal;

static guint
count (gpointer model)
{
  return g_list_model_get_n_items (model);
}

gpointer
wg_tree_rows_get_selected (WgTreeRows *self)
{
  g_return_val_if_fail (WG_IS_TREE_ROWS (self), NULL);

  g_autoptr (GObject) item =
      self->selected != NULL ? gtk_tree_list_row_get_item (self->selected) : NULL;

  return item;
}

/* GTK would scroll no further than to leave the row at the very edge. */
static guint
look_past (WgTreeRows *self, guint position)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  GtkWidget *row = gtk_widget_get_first_child (
      GTK_IS_COLUMN_VIEW (self->view) ? gtk_widget_get_last_child (self->view) : self->view);
  int height = 0;

  if (row != NULL)
    gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  if (height == 0)
    return position;

  double top = gtk_adjustment_get_value (adjustment) / height,
         page = gtk_adjustment_get_page_size (adjustment) / height;
  guint margin = (guint) (page / 3);

  if (position < top)
    return position - MIN (position, margin);
  return position >= top + page - 1 ? MIN (position + margin, count (self->slice) - 1) : position;
}

static void
show_selected (WgTreeRows *self)
{
  guint position = wg_tree_rows_get_selected (self) != NULL
                       ? gtk_tree_list_row_get_position (self->selected)
                       : GTK_INVALID_LIST_POSITION;

  if (!self->is_pending)
    return;
  self->is_pending = position >= count (self->slice);
  self->selecting = TRUE;
  if (self->is_pending && GTK_IS_SINGLE_SELECTION (self->selection))
    gtk_single_selection_set_selected (GTK_SINGLE_SELECTION (self->selection),
                                       GTK_INVALID_LIST_POSITION);
  else if (self->is_pending)
    gtk_selection_model_unselect_all (self->selection);
  else
    gtk_selection_model_select_item (self->selection, position, TRUE);
  self->selecting = FALSE;
  if (!self->is_pending)
    wg_compat_scroll_to (self->view, look_past (self, position));
}

static gboolean
feed (gpointer data)
{
  WgTreeRows *self = data;
  guint shown = count (self->slice);

  gtk_slice_list_model_set_size (self->slice,
                                 shown < ROWS_EVER_BUILT ? shown + ROWS_A_TURN : G_MAXINT);
  show_selected (self);
  if (count (self->slice) > shown)
    return G_SOURCE_CONTINUE;
  self->feeding = 0;
  return G_SOURCE_REMOVE;
}

static void
start_feeding (WgTreeRows *self)
{
  if (self->feeding == 0)
    self->feeding = wg_widgets_add_feed (feed, self);
}

static void
on_selection_changed (WgTreeRows *self)
{
  g_autoptr (GtkBitset) rows = gtk_selection_model_get_selection (self->selection);

  if (self->selecting || gtk_bitset_get_size (rows) != 1)
    return;

  g_autoptr (GtkTreeListRow) row =
      gtk_tree_list_model_get_row (self->tree, gtk_bitset_get_minimum (rows));
  self->is_pending = FALSE;
  if (g_set_object (&self->selected, row))
    g_signal_emit (self, chosen_signal, 0);
}

void
wg_tree_rows_select (WgTreeRows *self, GtkTreeListRow *row)
{
  g_return_if_fail (WG_IS_TREE_ROWS (self));

  g_set_object (&self->selected, row);
  wg_tree_rows_scroll_to_selected (self);
}

void
wg_tree_rows_scroll_to_selected (WgTreeRows *self)
{
  g_return_if_fail (WG_IS_TREE_ROWS (self));

  self->is_pending = TRUE;
  show_selected (self);
}

GtkTreeListModel *
wg_tree_rows_get_tree (WgTreeRows *self)
{
  g_return_val_if_fail (WG_IS_TREE_ROWS (self), NULL);

  return self->tree;
}

WgTreeRows *
wg_tree_rows_new (GtkWidget *view,
                  GListModel *roots,
                  GtkTreeListModelCreateModelFunc create_children,
                  gboolean allows_several)
{
  WgTreeRows *self = g_object_new (WG_TYPE_TREE_ROWS, NULL);

  self->view = view;
  self->tree = gtk_tree_list_model_new (roots, FALSE, FALSE, create_children, NULL, NULL);
  self->slice = gtk_slice_list_model_new (g_object_ref (G_LIST_MODEL (self->tree)), 0, ROWS_A_TURN);
  self->selection =
      allows_several ? GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->slice)))
                     : GTK_SELECTION_MODEL (wg_widgets_new_selection (G_LIST_MODEL (self->slice)));
  g_object_set_data_full (G_OBJECT (self->selection), "rows", self, g_object_unref);
  g_signal_connect_object (self->tree, "items-changed", G_CALLBACK (start_feeding), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_object_set (view, "model", self->selection, NULL);
  g_object_unref (self->selection);
  start_feeding (self);
  return self;
}

static void
wg_tree_rows_finalize (GObject *object)
{
  WgTreeRows *self = WG_TREE_ROWS (object);

  g_clear_handle_id (&self->feeding, g_source_remove);
  g_clear_object (&self->selected);
  g_object_unref (self->tree);
  G_OBJECT_CLASS (wg_tree_rows_parent_class)->finalize (object);
}

static void
wg_tree_rows_class_init (WgTreeRowsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_tree_rows_finalize;
  chosen_signal = g_signal_new ("chosen", WG_TYPE_TREE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
wg_tree_rows_init (WgTreeRows *self)
{
}
