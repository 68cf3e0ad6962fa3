/* The actions that edit a simulation, or undo its edits. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

/* `debugger` is borrowed, and must outlive the actions. */
void wg_sim_edits_add_actions (GActionMap *actions, WgDebugger *debugger);
