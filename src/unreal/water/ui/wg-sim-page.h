/* The debugger's page: one for procedural textures, and the same again for AnimNext chains. */
#pragma once

#include "shell/pages/wg-page.h"
#include "unreal/water/ui/wg-debugger.h"

#define WG_TYPE_SIM_PAGE (wg_sim_page_get_type ())
G_DECLARE_FINAL_TYPE (WgSimPage, wg_sim_page, WG, SIM_PAGE, WgPage)

WgDebugger *wg_sim_page_get_debugger (WgSimPage *self);

extern const WgPageInfo wg_simulation_page_info;
extern const WgPageInfo wg_animation_page_info;
