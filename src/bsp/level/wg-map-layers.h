/* What can be shown over a map: markers for its entities and static props, arrows from each entity
 * to its targets, and the tile map of its water. */
#pragma once

#include "bsp/level/wg-map-level-type.h"

/* Adds those that suit a WgMapLevel which has its model. */
void wg_map_layers_add (WgLevel *level);

typedef void (*WgTargetFunc) (guint from, guint to, gpointer data);

/* Calls `func` for each entity and each other one that it names, up to a limit. */
void wg_map_visit_targets (const WgEntities *entities, WgTargetFunc func, gpointer data);
/* Returns FALSE if a static prop's origin is no place in a map. */
gboolean wg_map_locate_prop (const WgMapWorld *world, guint prop, WgVector *position);
