/* The selected package against another: the objects that differ, and the pictures among them. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_PACKAGE_COMPARE_PAGE (wg_package_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (
    WgPackageComparePage, wg_package_compare_page, WG, PACKAGE_COMPARE_PAGE, WgPage)

extern const WgPageInfo wg_package_compare_page_info;
