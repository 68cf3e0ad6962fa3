/* The window's actions that copy or write what is selected. Each that asks for a place has a twin
 * ending in "-to" that is given one. */
#pragma once

#include "shell/pages/wg-page.h"

/* `menu` is kept filled with the formats that the selected node can be written in. */
void wg_export_actions_add (GtkWidget *window, GMenu *menu);
