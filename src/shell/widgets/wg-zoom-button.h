/* A viewport's zoom as a percentage, with a menu of the window's zoom actions. */
#pragma once

#include "shell/widgets/wg-viewport.h"

#define WG_TYPE_ZOOM_BUTTON (wg_zoom_button_get_type ())
G_DECLARE_FINAL_TYPE (WgZoomButton, wg_zoom_button, WG, ZOOM_BUTTON, AdwBin)

void wg_zoom_button_follow (WgZoomButton *self, WgViewport *viewport);
