/* The window's actions that export, extract or copy the marked nodes, or else the selected one. */
#pragma once

#include <gtk/gtk.h>

/* It also keeps the workspace's export menu filled. */
void wg_export_actions_add (GtkWidget *window);
