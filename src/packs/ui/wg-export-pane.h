/* The first step of making a pack: choosing originals, and exporting them for an upscaler. */
#pragma once

#include "shell/wg-workspace.h"

#define WG_TYPE_EXPORT_PANE (wg_export_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgExportPane, wg_export_pane, WG, EXPORT_PANE, GtkBox)

void wg_export_pane_attach (WgExportPane *self, WgWorkspace *workspace);
/* The game in `root` is read once the pane is on screen. */
void wg_export_pane_set_game (WgExportPane *self, const char *root);
