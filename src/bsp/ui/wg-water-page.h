/* A map's water: the tile map with the wave sheet small beside it, or the other way round. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_WATER_PAGE (wg_water_page_get_type ())
G_DECLARE_FINAL_TYPE (WgWaterPage, wg_water_page, WG, WATER_PAGE, WgPage)

extern const WgPageInfo wg_tile_map_page_info;
extern const WgPageInfo wg_wave_sheet_page_info;
