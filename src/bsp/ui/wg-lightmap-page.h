/* A lump of light as pictures, whose samples lead to their bytes and to their faces. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_LIGHTMAP_PAGE (wg_lightmap_page_get_type ())
G_DECLARE_FINAL_TYPE (WgLightmapPage, wg_lightmap_page, WG, LIGHTMAP_PAGE, WgPage)

extern const WgPageInfo wg_lightmap_page_info;
