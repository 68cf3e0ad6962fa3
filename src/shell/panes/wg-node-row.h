/* A node as a row of the tree: its icon and name, and then its class and size as far as the name
 * leaves room for them. */
#pragma once

#include "core/wg-node.h"

#include <gtk/gtk.h>

#define WG_TYPE_NODE_ROW (wg_node_row_get_type ())
G_DECLARE_FINAL_TYPE (WgNodeRow, wg_node_row, WG, NODE_ROW, GtkWidget)

/* Holds a reference to `node`, which may be NULL. */
void wg_node_row_set_node (WgNodeRow *self, WgNode *node);
