/* A node as a table: a list to search, or records whose layout can be typed. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_RECORDS_PAGE (wg_records_page_get_type ())
G_DECLARE_FINAL_TYPE (WgRecordsPage, wg_records_page, WG, RECORDS_PAGE, WgPage)

extern const WgPageInfo wg_contents_page_info;
extern const WgPageInfo wg_records_page_info;
