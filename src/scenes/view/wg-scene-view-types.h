/* What scenes register: a scene or one of its objects, and any texture on a shape. */
#pragma once

#include "core/wg-view-type.h"

extern const WgViewType wg_scene_view_type, wg_shape_view_type;
