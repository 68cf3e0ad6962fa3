/* What is remembered from one run to the next. An option is remembered under a name of its own,
 * with no change to the schema. Each window starts with the values that were last chosen in any. */
#pragma once

#include <gtk/gtk.h>

/* Gives each of these stateful actions its remembered state, through its own "change-state"
 * handler, which must therefore refuse a value that it does not know. Stores every later state. */
void wg_settings_remember_actions (GActionMap *actions, ...) G_GNUC_NULL_TERMINATED;
/* The same for a property that is a boolean, an int, an unsigned or a double. */
void wg_settings_remember_property (gpointer object, const char *property, const char *name);
void wg_settings_remember_window (GtkWindow *window);

/* NULL if nothing of that type is stored. */
GVariant *wg_settings_dup_option (const char *name, const GVariantType *type);
/* `value` may be floating. */
void wg_settings_set_option (const char *name, GVariant *value);

/* Writes what is still waiting. The next use reads the settings anew. */
void wg_settings_close (void);
/* Back to the defaults. */
void wg_settings_reset (void);
