/* The sidebar: the tree of what is open, or the results of a search in its place. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_TREE_PANE (wg_tree_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgTreePane, wg_tree_pane, WG, TREE_PANE, GtkBox)

void wg_tree_pane_attach (WgTreePane *self, WgWorkspace *workspace);
/* A NULL query only moves the focus to the search field. */
void wg_tree_pane_search (WgTreePane *self, const char *query);
