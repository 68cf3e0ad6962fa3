/* The main window: it lays out the panes, and gives them their workspace. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_WINDOW (wg_window_get_type ())
G_DECLARE_FINAL_TYPE (WgWindow, wg_window, WG, WINDOW, AdwApplicationWindow)

WgWindow *wg_window_new (GtkApplication *application);
/* Replaces what is open. `game_root` and `key` may be NULL. */
void wg_window_open (WgWindow *self,
                     const char *const *paths,
                     const char *game_root,
                     const char *key);
void wg_window_open_sample (WgWindow *self, const char *key);

WgWorkspace *wg_window_get_workspace (WgWindow *self);
/* NULL until something is open. */
WgPage *wg_window_get_page (WgWindow *self);
