/* A strip at the foot of the window, which stays for as long as a scene is shared or joined,
 * whatever the user looks at. It starts hidden. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_SYNC_BAR (wg_sync_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgSyncBar, wg_sync_bar, WG, SYNC_BAR, GtkBox)

/* `details` goes in a popover. */
WgSyncBar *wg_sync_bar_new (WgWorkspace *workspace,
                            const char *details_label,
                            GtkWidget *details,
                            const char *end_label,
                            const char *end_action);
/* Shows it for the scene at `path`. There is no progress bar for a `fraction` of 1. */
void wg_sync_bar_show (WgSyncBar *self, const char *path, const char *text, double fraction);
void wg_sync_bar_hide (WgSyncBar *self);
/* Says `sentence` the first time, and lists it among the problems of whatever is open. */
void wg_sync_bar_warn (WgSyncBar *self, const char *sentence);
