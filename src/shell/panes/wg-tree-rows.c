#include "shell/panes/wg-tree-rows.h"

#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#define ROWS_A_TURN 36
#define ROWS_EVER_BUILT 216

struct _WgTreeRows
{
  GObject parent_instance;
  GtkColumnView *view;
  GtkTreeListModel *tree;
  GtkSliceListModel *slice;
  GtkSingleSelection *selection; /* owns this */
  GtkTreeListRow *selected;      /* may not have been let through yet */
  gboolean selecting;
  gboolean must_scroll;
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
  GtkWidget *row = gtk_widget_get_first_child (gtk_widget_get_last_child (GTK_WIDGET (self->view)));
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

  self->selecting = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->selecting = FALSE;
  if (position < count (self->slice) && self->must_scroll)
    {
      self->must_scroll = FALSE;
      wg_compat_scroll_to (GTK_WIDGET (self->view), look_past (self, position));
    }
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
  GtkTreeListRow *row = gtk_single_selection_get_selected_item (self->selection);

  if (!self->selecting && row != NULL && g_set_object (&self->selected, row))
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

  self->must_scroll = TRUE;
  show_selected (self);
}

GtkTreeListModel *
wg_tree_rows_get_tree (WgTreeRows *self)
{
  g_return_val_if_fail (WG_IS_TREE_ROWS (self), NULL);

  return self->tree;
}

WgTreeRows *
wg_tree_rows_new (GtkColumnView *view,
                  GListModel *roots,
                  GtkTreeListModelCreateModelFunc create_children)
{
  WgTreeRows *self = g_object_new (WG_TYPE_TREE_ROWS, NULL);

  self->view = view;
  self->tree = gtk_tree_list_model_new (roots, FALSE, FALSE, create_children, NULL, NULL);
  self->slice = gtk_slice_list_model_new (g_object_ref (G_LIST_MODEL (self->tree)), 0, ROWS_A_TURN);
  self->selection = wg_widgets_new_selection (G_LIST_MODEL (self->slice));
  g_object_set_data_full (G_OBJECT (self->selection), "rows", self, g_object_unref);
  g_signal_connect_object (self->tree, "items-changed", G_CALLBACK (start_feeding), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (self->selection));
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
