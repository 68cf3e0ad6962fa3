/* The menu that a right click, a long press or the Menu key opens on a list of nodes. Its commands
 * are the window's, so they act on the marked nodes or else on the selected one. */
#pragma once

#include <gtk/gtk.h>

/* `list` is a GtkListView or a GtkGridView made with wg_widgets_new_factory (). `owner` lies around
 * it, and holds the menu. */
void wg_node_menu_attach (GtkWidget *list, GtkBox *owner);
