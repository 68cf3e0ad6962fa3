/* The level page's side panel: one of the level's lists, and a card on what is selected. While
 * nothing is, the card says how the picture differs from the game's.
 *
 * Actions: "level-list", a list's name; "surface-texture"; "surface-record". */
#pragma once

#include "core/level/wg-level-view.h"
#include "shell/pages/level/wg-level-loader.h"

#define WG_TYPE_LEVEL_PANEL (wg_level_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgLevelPanel, wg_level_panel, WG, LEVEL_PANEL, GtkBox)

/* Adds its actions to the page's. Both arguments must outlive it. */
void wg_level_panel_attach (WgLevelPanel *self, WgWorkspace *workspace, GActionMap *actions);
/* Catches up with the loader. `view` is borrowed until the next call, and is NULL while there is
 * no level on show. */
void wg_level_panel_set_view (WgLevelPanel *self, const WgLevelViewSettings *view);
/* Goes back to the list of faces, unfiltered. */
void wg_level_panel_reset (WgLevelPanel *self);
