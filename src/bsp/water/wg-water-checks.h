/* Matching a water body to its entity, and holding it against what is known of real maps. */
#pragma once

#include "bsp/water/wg-water-bodies.h"

/* Returns the hash by which the game finds entities and assets. */
guint64 wg_water_hash_name (const guint8 *name, gsize size);

/* Sets the entity of each body. The bodies borrow from the entities of `water`. */
void wg_water_map_match_entities (WgWaterMap *water);
/* Adds to the body's warnings. */
void wg_water_map_check_body (const WgWaterMap *water, WgWaterBody *body);
