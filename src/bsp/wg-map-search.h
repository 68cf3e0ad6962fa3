/* What the tree's search finds inside a map: entities, materials and the models of static props.
 * Everything is borrowed. Both functions may block. */
#pragma once

#include "bsp/entities/wg-entities.h"
#include "bsp/format/wg-bsp.h"
#include "core/wg-search.h"

void wg_map_search (WgSearch *search, const WgBsp *bsp);
/* `bsp` is NULL for the entities of a file that was opened by itself. */
void wg_map_search_entities (WgSearch *search, const WgBsp *bsp, WgEntities *entities);
