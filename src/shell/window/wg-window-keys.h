/* Single keys that belong to a widget, and work wherever the focus is. */
#pragma once

#include <gtk/gtk.h>

/* While WIDGET is on screen, PRESSED and RELEASED hear of keys wherever the focus is, except in a
 * text field or with Ctrl or Alt. PRESSED returns whether it used the key. RELEASED may be NULL. */
void wg_window_keys_add (gpointer widget,
                         gboolean (*pressed) (gpointer widget, guint key),
                         void (*released) (gpointer widget, guint key));
