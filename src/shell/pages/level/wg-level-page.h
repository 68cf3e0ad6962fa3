/* The page of any node that has the level capability: the level from inside, or as a plan, beside
 * its side panel. The page stack owns it. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_LEVEL_PAGE (wg_level_page_get_type ())
G_DECLARE_FINAL_TYPE (WgLevelPage, wg_level_page, WG, LEVEL_PAGE, WgPage)

extern const WgPageInfo wg_level_page_info;
