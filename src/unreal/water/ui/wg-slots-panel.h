/* The live drops or sparks as a table, each of which can be chosen, switched off or deleted. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

#define WG_TYPE_SLOTS_PANEL (wg_slots_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgSlotsPanel, wg_slots_panel, WG, SLOTS_PANEL, GtkBox)

void wg_slots_panel_attach (WgSlotsPanel *self, WgDebugger *debugger);
void wg_slots_panel_update (WgSlotsPanel *self);
