/* The page of a script class: its parents, its effective defaults, and its members. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_CLASS_PAGE (wg_class_page_get_type ())
G_DECLARE_FINAL_TYPE (WgClassPage, wg_class_page, WG, CLASS_PAGE, WgPage)

extern const WgPageInfo wg_class_page_info;
