/* For a button whose job changes with what a page has to say. */
#pragma once

#include <gtk/gtk.h>

/* `detailed` is as in a menu: "win.pack-step::build". The strings are borrowed. */
void wg_action_button_set (GtkButton *button, const char *label, const char *detailed);
