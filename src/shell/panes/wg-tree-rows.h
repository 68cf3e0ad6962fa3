/* The rows of a tree in a GtkListView or GtkColumnView. GTK builds some two hundred rows ahead,
 * at half a millisecond each, so they are let through a few dozen in each turn of the main loop.
 *
 * Signal: "chosen", when the user selects a single row. */
#pragma once

#include <gtk/gtk.h>

#define WG_TYPE_TREE_ROWS (wg_tree_rows_get_type ())
G_DECLARE_FINAL_TYPE (WgTreeRows, wg_tree_rows, WG, TREE_ROWS, GObject)

/* Takes ownership of `roots`, and becomes `view`'s model. The view keeps it alive until it gets
 * another. */
WgTreeRows *wg_tree_rows_new (GtkWidget *view,
                              GListModel *roots,
                              GtkTreeListModelCreateModelFunc create_children,
                              gboolean allows_several);
GtkTreeListModel *wg_tree_rows_get_tree (WgTreeRows *self);
/* The item of the selected row, borrowed, or NULL. */
gpointer wg_tree_rows_get_selected (WgTreeRows *self);
/* Selects `row`, or nothing for NULL, and scrolls to it. */
void wg_tree_rows_select (WgTreeRows *self, GtkTreeListRow *row);
void wg_tree_rows_scroll_to_selected (WgTreeRows *self);
