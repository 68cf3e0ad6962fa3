/* The window's actions on the marked nodes, or else on the selected one, that export nothing. */
#pragma once

#include <gtk/gtk.h>

void wg_node_actions_add (GtkWidget *window);
