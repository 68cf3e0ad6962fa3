/* All that it takes to draw a BSP map: its faces, entities, props and water, and then its light and
 * its materials. A world owns its members, and never changes once it is shared. Loading may block,
 * and whatever cannot be read is left out and added to `problems`, which may be NULL. */
#pragma once

#include "bsp/format/wg-static-props.h"
#include "bsp/water/wg-water-bodies.h"
#include "bsp/world/light/wg-map-light.h"
#include "bsp/world/materials/wg-map-materials.h"
#include "bsp/world/wg-map-placement.h"

typedef struct
{
  WgBsp *bsp;
  WgMapGeometry *geometry;
  WgEntities *entities;
  GArray *placed;      /* a WgPlacedEntity for each of those */
  int *owners;         /* for each model, the first entity that places it, or WG_NO_RECORD */
  GArray *props;       /* WgStaticProp */
  WgStaticProps *kept; /* which those borrow from; may be NULL */
  WgWaterMap *water;   /* may be NULL */

  /* These are NULL until the next function but one has been called. */
  WgMapLight *light;
  WgMapMaterials *materials;
} WgMapWorld;

/* Reads the map itself, and nothing of its game. It fails only if it is cancelled. */
WgMapWorld *wg_map_world_load (WgBsp *bsp,
                               WgProblems *problems,
                               GCancellable *cancellable,
                               GError **error);
void wg_map_world_free (WgMapWorld *world);
/* Adds its light and its materials, with their pictures. It fails only if it is cancelled. */
gboolean wg_map_world_add_materials (WgMapWorld *world,
                                     WgContext *context,
                                     WgProblems *problems,
                                     GCancellable *cancellable,
                                     GError **error);

/* Returns the light of a geometry, from its lumps or from the files that its game keeps it in. */
WgMapLight *wg_map_world_load_light (const WgMapGeometry *geometry,
                                     WgContext *context,
                                     WgProblems *problems);
/* Returns whether the map has anything to draw, by its directory alone. */
gboolean wg_map_has_shapes (const WgBsp *bsp);
/* Returns where the first entity that names a model puts it. The world stays where it is. */
WgTransform wg_map_world_place_model (const WgMapWorld *world, int model);

static inline const WgPlacedEntity *
wg_map_world_get_placed (const WgMapWorld *world, guint entity)
{
  return &g_array_index (world->placed, WgPlacedEntity, entity);
}

/* Returns the value of one of an entity's keys, borrowed, or NULL. */
static inline const char *
wg_map_world_lookup (const WgMapWorld *world, guint entity, const char *key)
{
  return wg_entity_lookup (world->entities, wg_entities_get (world->entities, entity), key);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMapWorld, wg_map_world_free)
