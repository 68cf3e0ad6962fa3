/* Marks in a map's level what is different in another map. Faces are matched by their corners and
 * not by their records, which every compile numbers anew. */
#pragma once

#include "bsp/level/wg-map-level-type.h"

/* This is the function `compare` of a WgMapLevel. */
WgLevelLayer *wg_map_level_compare (
    WgLevel *level, const char *path, gboolean is_newer, GCancellable *cancellable, GError **error);
