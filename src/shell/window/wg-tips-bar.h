/* A row of things to try, shown with the sample game until it is dismissed. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_TIPS_BAR (wg_tips_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgTipsBar, wg_tips_bar, WG, TIPS_BAR, GtkBox)

/* Adds the actions "tip", which takes a tip's name, and "dismiss-tips". */
void wg_tips_bar_attach (WgTipsBar *self, WgWorkspace *workspace);
