/* A BSP map of any family as a level. It owns its world. */
#pragma once

#include "bsp/world/wg-map-world.h"
#include "core/level/wg-level.h"

#define WG_TYPE_MAP_LEVEL (wg_map_level_get_type ())
G_DECLARE_FINAL_TYPE (WgMapLevel, wg_map_level, WG, MAP_LEVEL, WgLevel)

/* The numbers of its lists. */
enum
{
  WG_MAP_FACES = WG_LEVEL_FACES,
  WG_MAP_ENTITIES,
  WG_MAP_MODELS,
  WG_MAP_PROPS,
  WG_MAP_MATERIALS,
  WG_MAP_MISSING,
  WG_MAP_BODIES,
  WG_MAP_TILES,
};

/* `problems` may be NULL. It fails only if it is cancelled. It may block. */
WgLevel *wg_map_level_load (WgBsp *bsp,
                            WgContext *context,
                            WgProblems *problems,
                            GCancellable *cancellable,
                            GError **error);
/* Returns the capability of a map's node, which borrows both arguments. */
WgLevelSource *wg_map_level_source_new (WgBsp *bsp, WgContext *context);

/* The result is borrowed. */
const WgMapWorld *wg_map_level_get_world (WgLevel *level);
/* Gets where an entity's marker stands: at its origin, or in the middle of its brush model. Returns
 * FALSE for one that is nowhere, as the world's own entity is. */
gboolean wg_map_level_locate_entity (WgLevel *level, guint entity, WgVector *position);
