#include "bsp/level/wg-map-layers.h"

#include "bsp/world/wg-map-model.h"

#include <glib/gi18n.h>

/* A thousand entities that all name each other would have a million arrows. */
#define MOST_TARGETS 50000
#define MOST_KEYS 12
#define TARGET_COLOUR WG_RGB (255, 140, 90)
#define PROP_COLOUR WG_RGB (205, 150, 255)
#define TILE_EDGE WG_RGB (20, 30, 45)

void
wg_map_visit_targets (const WgEntities *entities, WgTargetFunc func, gpointer data)
{
  g_return_if_fail (entities != NULL && func != NULL);

  g_autofree guint *last_from = g_new0 (guint, entities->list->len);
  guint allowance = MOST_TARGETS;

  for (guint from = 0; from < entities->list->len; from++)
    {
      const WgEntity *entity = wg_entities_get (entities, from);

      for (guint i = 0; i < entity->n_pairs && allowance > 0; i++)
        {
          g_autofree char *name =
              wg_entity_pair_dup_target (wg_entity_get_pair (entities, entity, i));
          const GArray *named = name != NULL ? wg_entities_find_named (entities, name) : NULL;

          for (guint j = 0; named != NULL && j < named->len && allowance > 0; j++, allowance--)
            {
              guint to = g_array_index (named, guint, j);

              if (to != from && last_from[to] != from + 1)
                func (from, to, data);
              last_from[to] = from + 1;
            }
        }
    }
}

gboolean
wg_map_locate_prop (const WgMapWorld *world, guint prop, WgVector *position)
{
  g_return_val_if_fail (world != NULL && prop < world->props->len && position != NULL, FALSE);

  *position = wg_vector (g_array_index (world->props, WgStaticProp, prop).origin);
  return wg_vector_length (*position) < WG_MAX_COORDINATE;
}

static WgLevelLayer *
add_layer (WgLevel *level, const char *name, const char *title, int list)
{
  WgLevelLayer *layer = wg_level_layer_new (name, title, wg_overlay_new_empty (FALSE));

  layer->list = list;
  wg_level_add_layer (level, layer);
  return layer;
}

/* Lights are small, because a map has hundreds. The first row that fits counts. */
static void
add_marker (WgOverlay *overlay, const char *classname, guint entity, WgVector position)
{
  static const struct
  {
    const char *prefix;
    WgColour colour;
    float radius;
  } kinds[] = {
    { "light", WG_RGB (255, 244, 190), 3 },
    { "info_player", WG_RGB (110, 225, 130), 6 },
    { "info_spawnpoint", WG_RGB (110, 225, 130), 6 },
    { "trigger_", TARGET_COLOUR, 5 },
    { "", WG_RGB (120, 200, 255), 4.5F },
  };
  gsize kind = 0;

  while (g_ascii_strncasecmp (classname, kinds[kind].prefix, strlen (kinds[kind].prefix)) != 0)
    kind++;
  wg_overlay_add_marker (overlay, (int) entity, position, kinds[kind].colour, kinds[kind].radius);
}

/* An entity that is drawn needs no marker. */
static void
add_entities (WgLevel *level)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  WgOverlay *overlay = add_layer (level, "entities", _ ("Entities"), WG_MAP_ENTITIES)->overlay;
  WgVector position;

  for (guint i = 0; i < world->placed->len; i++)
    {
      const WgPlacedEntity *placed = wg_map_world_get_placed (world, i);

      if ((placed->model == WG_NO_RECORD || placed->is_invisible) &&
          wg_map_level_locate_entity (level, i, &position))
        add_marker (overlay, wg_map_world_lookup (world, i, "classname") ?: "", i, position);
    }
}

typedef struct
{
  WgLevel *level;
  WgOverlay *overlay;
} Arrows;

static void
add_arrow (guint from, guint to, gpointer data)
{
  const Arrows *arrows = data;
  WgVector start, end;

  if (wg_map_level_locate_entity (arrows->level, from, &start) &&
      wg_map_level_locate_entity (arrows->level, to, &end))
    wg_overlay_add_arrow (arrows->overlay, start, end, TARGET_COLOUR, 1.25F);
}

static void
add_props (WgLevel *level)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  WgOverlay *overlay = add_layer (level, "props", _ ("Static Props"), WG_MAP_PROPS)->overlay;
  WgVector position;

  for (guint i = 0; i < world->props->len; i++)
    if (wg_map_locate_prop (world, i, &position))
      wg_overlay_add_marker (overlay, (int) i, position, PROP_COLOUR, 3.5F);
}

static void
outline_tile (WgOverlay *overlay, const WgWaterBody *body, const WgWaterTile *tile)
{
  static const int order[] = { 0, 1, 3, 2, 0 };
  WgBox box = WG_EMPTY_BOX;

  for (guint i = 0; i < tile->n_vertices; i++)
    wg_box_add (
        &box, wg_vector (g_array_index (body->vertices, WgWaterPoint, tile->vertices[i]).position));
  for (int i = 0; i < 4 && !wg_box_is_empty (&box); i++)
    wg_overlay_add_line (overlay, wg_box_get_corner (&box, order[i] | 4),
                         wg_box_get_corner (&box, order[i + 1] | 4), TILE_EDGE, 1);
}

/* A tile that lies under the land shows through it. */
static void
add_tiles (WgLevel *level, const WgWaterMap *water)
{
  const GArray *parts = wg_level_get_model (level)->parts;
  WgLevelLayer *layer = add_layer (level, "tiles", _ ("Tile Map over the Plan"), WG_NO_LIST);

  layer->is_for_plan = layer->overlay->shows_through = TRUE;
  for (guint i = 0; i < parts->len; i++)
    {
      const WgPart *part = &g_array_index (parts, WgPart, i);

      if (part->id >= WG_PART_WORLD)
        continue;

      const WgWaterBody *body = &water->bodies[WG_PART_OF_BODY (part->id)];
      WgColour colour = wg_theme_get_series_colour (body->index);
      wg_overlay_add_tint (layer->overlay, part, 0, part->mesh->triangles->len, colour);
      for (guint tile = 0; tile < body->tiles->len; tile++)
        outline_tile (layer->overlay, body, &g_array_index (body->tiles, WgWaterTile, tile));
      if (body->index < MOST_KEYS)
        wg_level_layer_add_key (layer, wg_water_body_dup_label (water, body), colour);
    }
}

void
wg_map_layers_add (WgLevel *level)
{
  g_return_if_fail (WG_IS_MAP_LEVEL (level));

  const WgMapWorld *world = wg_map_level_get_world (level);

  if (world->water != NULL)
    add_tiles (level, world->water);
  if (world->geometry->engine >= WG_MAP_SOURCE)
    add_props (level);
  wg_map_visit_targets (
      world->entities, add_arrow,
      &(Arrows){ level,
                 add_layer (level, "targets", _ ("Lines to Targets"), WG_NO_LIST)->overlay });
  add_entities (level);
}
