/* The actions that point at a pixel, a drop or a value of the simulation, to edit or explain it. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

void wg_sim_edits_add_actions (GActionMap *actions, WgDebugger *debugger);
