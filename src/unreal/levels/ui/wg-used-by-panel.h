/* The surfaces, in all of a game's maps, that use a texture. Choosing one goes to it. The panel
 * holds the game, and borrows the selection. */
#pragma once

#include "core/selection/wg-selection.h"
#include "unreal/levels/wg-unreal-world.h"

#include <adwaita.h>

#define WG_TYPE_USED_BY_PANEL (wg_used_by_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgUsedByPanel, wg_used_by_panel, WG, USED_BY_PANEL, GtkBox)

/* It searches once it is looked at. `game` may be NULL, and `texture` a missing import. */
void wg_used_by_panel_show (WgUsedByPanel *self,
                            WgSelection *selection,
                            WgGame *game,
                            WgExport texture);
