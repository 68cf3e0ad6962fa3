/* Asks for a host's address, and stays until its scene has come, so that a failure is told where
 * it can be mended. It joins through its parent's "join" action. */
#pragma once

#include <adwaita.h>

#define WG_TYPE_JOIN_DIALOG (wg_join_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WgJoinDialog, wg_join_dialog, WG, JOIN_DIALOG, AdwWindow)

WgJoinDialog *wg_join_dialog_new (GtkWindow *parent);
void wg_join_dialog_set_address (WgJoinDialog *self, const char *address);
/* There is no bar for a `fraction` of 1. */
void wg_join_dialog_show_progress (WgJoinDialog *self, const char *text, double fraction);
void wg_join_dialog_show_failure (WgJoinDialog *self, const char *text);
