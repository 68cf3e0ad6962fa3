/* What Unreal's levels register: the level from inside, one surface face-on, and the OBJ export. */
#pragma once

#include "core/export/wg-exporter.h"
#include "core/wg-view-type.h"

extern const WgViewType wg_level_view_type, wg_surface_view_type;
extern const WgExporter wg_level_obj_exporter;
