/* The debugger's actions that read or write files. "sim-file" takes the kind of file ("apng",
 * "indices", "state", "load" or "against") and asks where; "sim-file-at" is given the path too. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

void wg_sim_files_add_actions (GActionMap *actions, WgDebugger *debugger);
