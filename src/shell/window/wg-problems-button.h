/* A count of all that has been found wrong so far, which opens on the one copyable list of it. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_PROBLEMS_BUTTON (wg_problems_button_get_type ())
G_DECLARE_FINAL_TYPE (WgProblemsButton, wg_problems_button, WG, PROBLEMS_BUTTON, AdwBin)

/* Adds the actions "show-problems", "copy-problems" and "check". */
void wg_problems_button_attach (WgProblemsButton *self, WgWorkspace *workspace);
