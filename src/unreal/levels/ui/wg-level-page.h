/* A level from inside, beside the table of its surfaces and a card on the selected one. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_LEVEL_PAGE (wg_level_page_get_type ())
G_DECLARE_FINAL_TYPE (WgLevelPage, wg_level_page, WG, LEVEL_PAGE, WgPage)

extern const WgPageInfo wg_level_page_info;
