/* What a map's water bodies register: the tile map, the wave sheet and the OBJ export. */
#pragma once

#include "core/export/wg-exporter.h"
#include "core/wg-view-type.h"

extern const WgViewType wg_tile_map_view_type, wg_wave_sheet_view_type;
extern const WgExporter wg_water_obj_exporter;
