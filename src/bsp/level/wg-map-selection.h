/* Finds the thing in a map's level that is selected in one of the map's tables, pictures or bytes.
 */
#pragma once

#include "bsp/level/wg-map-level-type.h"

/* This is the function `find` of a WgMapLevel. It does not block. */
WgLevelItem wg_map_level_find (WgLevel *level,
                               WgNode *node,
                               const WgInspection *inspection,
                               const WgLocation *bytes);
/* Returns whether something that is selected in that lump can be found so. */
gboolean wg_map_level_shows_lump (const WgLump *lump);
