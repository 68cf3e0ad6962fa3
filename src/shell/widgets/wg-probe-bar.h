/* The line under a viewport that says what is under the pointer, or what is pinned. */
#pragma once

#include "shell/widgets/wg-viewport.h"

#define WG_TYPE_PROBE_BAR (wg_probe_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgProbeBar, wg_probe_bar, WG, PROBE_BAR, AdwBin)

/* `hint`, a static string, is shown while there is nothing to probe. */
void wg_probe_bar_follow (WgProbeBar *self, WgViewport *viewport, const char *hint);
void wg_probe_bar_set_hint (WgProbeBar *self, const char *hint);
const char *wg_probe_bar_get_text (WgProbeBar *self);
