/* The window's actions for opening, moving about and zooming, and every keyboard shortcut. */
#pragma once

#include "shell/window/wg-window.h"

void wg_window_actions_add (WgWindow *window);
