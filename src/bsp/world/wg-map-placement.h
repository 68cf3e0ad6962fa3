/* Where a map's entities stand, how their brush models are shown, and where a player starts. These
 * are plain values, and every argument is borrowed. */
#pragma once

#include "bsp/entities/wg-entities.h"
#include "bsp/world/geometry/wg-map-face.h"

typedef struct
{
  int model; /* a record of MODELS other than the world's, or WG_NO_RECORD */
  WgTransform transform;
  gboolean has_origin;
  gboolean is_turned;
  gboolean is_invisible; /* as a trigger is */
  gboolean is_additive;
  guint8 opacity;
} WgPlacedEntity;

typedef struct
{
  const char *classname; /* static; NULL if the map has no start */
  WgVector eye;
  double yaw; /* in degrees, as it is written */
} WgMapStart;

/* `n_models` is how many the map has. */
WgPlacedEntity wg_entity_place (const WgEntities *entities,
                                guint index,
                                WgMapEngine engine,
                                guint n_models);
WgMapStart wg_map_find_start (const WgEntities *entities, WgMapEngine engine);
