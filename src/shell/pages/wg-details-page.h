/* The summary card that any node has: its facts, what it uses, and what uses it. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_DETAILS_PAGE (wg_details_page_get_type ())
G_DECLARE_FINAL_TYPE (WgDetailsPage, wg_details_page, WG, DETAILS_PAGE, WgPage)

extern const WgPageInfo wg_details_page_info;
