/* Reading the water of an Apex Legends map from its five lumps and its entities. */
#pragma once

#include "bsp/water/wg-water-bodies.h"

/* Fails if the map has no water bodies. The result holds a reference on `bsp`. Each body's warnings
 * also go to `problems`, which may be NULL. It may block. */
WgWaterMap *wg_water_map_load (WgBsp *bsp, WgProblems *problems, GError **error);
