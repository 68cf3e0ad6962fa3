#include "bsp/ui/wg-maps-ui.h"

#include "bsp/ui/wg-byte-image-page.h"
#include "bsp/ui/wg-lightmap-page.h"
#include "bsp/ui/wg-map-diff-page.h"
#include "bsp/ui/wg-overview-page.h"
#include "bsp/ui/wg-records-page.h"
#include "bsp/ui/wg-water-page.h"

const WgSubjectUi wg_bsp_ui = {
  WG_PAGES (&wg_overview_page_info,
            &wg_wave_sheet_page_info,
            &wg_tile_map_page_info,
            &wg_lightmap_page_info,
            &wg_contents_page_info,
            &wg_records_page_info,
            &wg_byte_image_page_info,
            &wg_map_diff_page_info),
};
