/* The actions that take a file or a folder: exporting, saving and loading states, and starting a
 * comparison with a dump. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

/* `debugger` is borrowed, and must outlive the actions. */
void wg_sim_files_add_actions (GActionMap *actions, WgDebugger *debugger);
