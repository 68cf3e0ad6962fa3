/* Any texture on one of a scene's shapes, running if it moves; and the way from there to a scene.
 */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_SHAPE_PAGE (wg_shape_page_get_type ())
G_DECLARE_FINAL_TYPE (WgShapePage, wg_shape_page, WG, SHAPE_PAGE, WgPage)

extern const WgPageInfo wg_shape_page_info;
