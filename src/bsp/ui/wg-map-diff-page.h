/* The selected map against another one that the user chooses. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_MAP_DIFF_PAGE (wg_map_diff_page_get_type ())
G_DECLARE_FINAL_TYPE (WgMapDiffPage, wg_map_diff_page, WG, MAP_DIFF_PAGE, WgPage)

extern const WgPageInfo wg_map_diff_page_info;
