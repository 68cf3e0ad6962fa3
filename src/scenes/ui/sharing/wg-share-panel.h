/* The controls of sharing: who may join and on which port; and then the address and the peers. */
#pragma once

#include "scenes/ui/sharing/wg-sharing.h"

#define WG_TYPE_SHARE_PANEL (wg_share_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgSharePanel, wg_share_panel, WG, SHARE_PANEL, GtkBox)

GtkWidget *wg_share_panel_new (WgSharing *sharing);
/* A button for a toolbar, with one in its popover. */
GtkWidget *wg_share_panel_new_button (WgSharing *sharing);
