/* Matching a water body to its entity, and holding it against what is known of real maps. */
#pragma once

#include "bsp/water/wg-water-bodies.h"

void wg_water_map_match_entities (WgWaterMap *water);
/* Adds to the body's warnings. */
void wg_water_map_check_body (const WgWaterMap *water, WgWaterBody *body);
