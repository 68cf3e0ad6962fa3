/* A texture on a panel, or the selected surface of a level, with its layers and their calculation.
 * The page stack owns it. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_SURFACE_PAGE (wg_surface_page_get_type ())
G_DECLARE_FINAL_TYPE (WgSurfacePage, wg_surface_page, WG, SURFACE_PAGE, WgPage)

extern const WgPageInfo wg_surface_page_info;
