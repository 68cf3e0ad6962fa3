/* The calculation that made the pinned pixel, its value over time, and the render table. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

#define WG_TYPE_EXPLAIN_PANEL (wg_explain_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgExplainPanel, wg_explain_panel, WG, EXPLAIN_PANEL, AdwBin)

void wg_explain_panel_update (WgExplainPanel *self, WgDebugger *debugger);
