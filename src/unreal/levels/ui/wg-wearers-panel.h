/* The surfaces, in all of a game's maps, that wear a texture. Choosing one goes to it. */
#pragma once

#include "core/selection/wg-selection.h"
#include "unreal/levels/wg-level.h"

#include <adwaita.h>

#define WG_TYPE_WEARERS_PANEL (wg_wearers_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgWearersPanel, wg_wearers_panel, WG, WEARERS_PANEL, GtkBox)

/* It searches once it is looked at. GAME may be NULL, and TEXTURE a missing import. */
void wg_wearers_panel_show (WgWearersPanel *self,
                            WgSelection *selection,
                            WgGame *game,
                            WgExport texture);
