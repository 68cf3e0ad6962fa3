/* The object behind a map's level, for the files that make up its lists, layers and cards. It owns
 * its members. */
#pragma once

#include "bsp/world/wg-map-world.h"
#include "core/level/wg-level.h"

#define WG_TYPE_MAP_LEVEL (wg_map_level_get_type ())
G_DECLARE_FINAL_TYPE (WgMapLevel, wg_map_level, WG, MAP_LEVEL, WgLevel)

struct _WgMapLevel
{
  WgLevel parent_instance;
  WgMapWorld *world;
  WgVector *positions; /* of each entity; not a number for one that is nowhere */
};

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

/* The result is borrowed. */
static inline const WgMapWorld *
wg_map_level_get_world (WgLevel *level)
{
  return WG_MAP_LEVEL (level)->world;
}

/* Gets where an entity's marker stands: at its origin, or in the middle of its brush model. Returns
 * FALSE for one that is nowhere, as the world's own entity is. */
static inline gboolean
wg_map_level_locate_entity (WgLevel *level, guint entity, WgVector *position)
{
  *position = WG_MAP_LEVEL (level)->positions[entity];
  return !isnan (position->x);
}
