/* The menu that ends the toolbar of every page with a viewport: the page's own items, the view
 * switches that apply there, and copying and exporting the picture.
 *
 * Properties: "menu-model", the page's own; "switches", some of "tile grid checker smooth". */
#pragma once

#include <adwaita.h>

#define WG_TYPE_OPTIONS_BUTTON (wg_options_button_get_type ())
G_DECLARE_FINAL_TYPE (WgOptionsButton, wg_options_button, WG, OPTIONS_BUTTON, AdwBin)
