/* The window's actions for opening, moving about and zooming, and every keyboard shortcut. */
#pragma once

#include "shell/pages/wg-page.h"

void wg_window_actions_add (GtkWidget *window);
