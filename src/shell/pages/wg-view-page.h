/* The plain page of a registered view: a viewport with zoom, a probe, and copying and exporting. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_VIEW_PAGE (wg_view_page_get_type ())
G_DECLARE_FINAL_TYPE (WgViewPage, wg_view_page, WG, VIEW_PAGE, WgPage)
