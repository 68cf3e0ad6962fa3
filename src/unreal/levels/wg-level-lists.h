/* The lists of a WgUnrealLevel. Both are static. */
#pragma once

#include "core/level/wg-level-list.h"

extern const WgLevelList wg_unreal_surface_list, wg_unreal_missing_texture_list;
