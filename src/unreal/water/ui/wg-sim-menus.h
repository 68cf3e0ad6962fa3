/* The actions that choose what the simulation page shows and whose rules it follows, and the two
 * menus that offer them. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

/* `debugger` is borrowed, and must outlive the actions and the buttons' use. */
void wg_sim_menus_add_actions (GActionMap *actions, WgDebugger *debugger);
void wg_sim_menus_attach (GtkMenuButton *stage_button,
                          GtkMenuButton *engine_button,
                          WgDebugger *debugger);
