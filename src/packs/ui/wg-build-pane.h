/* The second step of making a pack: building it from an upscaler's results. Signal: "review", with
 * a folder that is to be reviewed. */
#pragma once

#include "packs/ui/wg-audit-session.h"

#define WG_TYPE_BUILD_PANE (wg_build_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgBuildPane, wg_build_pane, WG, BUILD_PANE, AdwBin)

/* `session` is borrowed, and says which game and target it is for. */
void wg_build_pane_attach (WgBuildPane *self, WgAuditSession *session);
/* Returns how many files the latest build left out, if that was of the pack in `folder`. */
guint wg_build_pane_count_left_out (WgBuildPane *self, const char *folder);
