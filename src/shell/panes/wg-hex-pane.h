/* The hex view with its tools: the places on offer, go to, find, copy, and the cursor's value. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_HEX_PANE (wg_hex_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgHexPane, wg_hex_pane, WG, HEX_PANE, GtkBox)

void wg_hex_pane_attach (WgHexPane *self, WgWorkspace *workspace);
void wg_hex_pane_focus_go_to (WgHexPane *self);
void wg_hex_pane_focus_find (WgHexPane *self);
