/* Single keys that belong to a widget, and work wherever the focus is. */
#pragma once

#include <gtk/gtk.h>

/* While `widget` is on screen, `pressed` and `released` hear of keys wherever the focus is, except
 * in a text field or with Ctrl or Alt. `pressed` returns whether it used the key. `released` may be
 * NULL. */
void wg_window_keys_add (gpointer widget,
                         gboolean (*pressed) (gpointer widget, guint key),
                         void (*released) (gpointer widget, guint key));
