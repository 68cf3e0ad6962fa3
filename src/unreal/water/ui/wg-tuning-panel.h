/* The properties, seed and source that can be changed while a texture runs. Nothing here touches
 * the file. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

#define WG_TYPE_TUNING_PANEL (wg_tuning_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgTuningPanel, wg_tuning_panel, WG, TUNING_PANEL, AdwBin)

void wg_tuning_panel_attach (WgTuningPanel *self, WgDebugger *debugger);
void wg_tuning_panel_update (WgTuningPanel *self);
