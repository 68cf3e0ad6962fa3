/* The selected picture against its replacement, its compressed mips, or any other that the user
 * picks. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_COMPARE_PAGE (wg_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (WgComparePage, wg_compare_page, WG, COMPARE_PAGE, WgPage)

extern const WgPageInfo wg_compare_page_info;
