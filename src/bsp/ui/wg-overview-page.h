/* What a map opens on: its lumps by position and size, and where the bytes of each come from. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_OVERVIEW_PAGE (wg_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (WgOverviewPage, wg_overview_page, WG, OVERVIEW_PAGE, WgPage)

extern const WgPageInfo wg_overview_page_info;
