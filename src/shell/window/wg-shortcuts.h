/* The window's keys. One table both binds them and lists them, so the list cannot go stale. */
#pragma once

#include <adwaita.h>

/* Binds the keys, and adds the action "show-shortcuts". */
void wg_shortcuts_add (GtkApplicationWindow *window);
