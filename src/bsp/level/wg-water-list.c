/* The lists of an Apex map's water bodies, and of their tiles, which are numbered from body to
 * body.
 */
#include "bsp/level/wg-map-lists.h"
#include "bsp/wg-map-content.h"
#include "bsp/world/wg-map-model.h"

#include <glib/gi18n.h>

WgLevelItem
wg_map_level_identify_water (WgLevel *level, WgWaterPlace place)
{
  const WgWaterMap *water = wg_map_level_get_world (level)->water;
  int row = place.tile;

  if (water == NULL || (guint) place.body >= water->n_bodies)
    return WG_NO_ITEM;
  if (wg_water_map_get_tile (water, place) == NULL)
    return (WgLevelItem){ WG_MAP_BODIES, place.body };
  for (int i = 0; i < place.body; i++)
    row += (int) water->bodies[i].tiles->len;
  return (WgLevelItem){ WG_MAP_TILES, row };
}

static WgWaterPlace
find_tile (const WgWaterMap *water, int row)
{
  WgWaterPlace place = { 0, row };

  while ((guint) place.tile >= water->bodies[place.body].tiles->len)
    place.tile -= (int) water->bodies[place.body++].tiles->len;
  return place;
}

static void
set_record (WgLevelCard *card, const WgMapWorld *world, int lump, gint64 record)
{
  wg_map_card_set_record (card, world, wg_map_make_address (world->bsp, lump, record),
                          wg_water_map_locate (world->water, lump, record));

  WgAddress *tiles = wg_map_make_address (world->bsp, lump, record);
  tiles->page = "tiles";
  wg_level_card_add_link (card, tiles, WG_NO_ITEM, "%s", _ ("Tile Map"));
}

static void
highlight_place (const WgWaterMap *water,
                 const WgModel *frame,
                 WgWaterPlace place,
                 WgOverlay *overlay)
{
  const WgWaterTile *tile = wg_water_map_get_tile (water, place);

  for (guint i = 0; i < frame->parts->len; i++)
    {
      const WgPart *part = &g_array_index (frame->parts, WgPart, i);

      if (part->id != WG_PART_OF_BODY (place.body))
        continue;
      if (tile == NULL)
        wg_overlay_add_tint (overlay, part, 0, part->mesh->triangles->len, WG_HIGHLIGHT_COLOUR);
      for (guint j = 0; tile != NULL && j < tile->n_triangles; j++)
        wg_overlay_add_tint (overlay, part, tile->triangles[j], 1, WG_HIGHLIGHT_COLOUR);
    }
}

static WgTable *
tabulate_bodies (WgLevel *level, gboolean brief)
{
  const WgWaterMap *water = wg_map_level_get_world (level)->water;
  WgTable *table = wg_table_new_list ("s:body q:tiles");

  for (guint i = 0; water != NULL && i < water->n_bodies; i++)
    {
      g_autofree char *label = wg_water_body_dup_label (water, &water->bodies[i]);

      wg_table_add_row (table, NULL);
      wg_table_add_text (table, label, NULL);
      wg_table_add_number (table, water->bodies[i].tiles->len, NULL);
    }
  return table;
}

static void
describe_body (WgLevel *level, int row, WgLevelCard *card)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgWaterBody *body = &world->water->bodies[row];
  g_autofree char *label = wg_water_body_dup_label (world->water, body);

  wg_level_card_add_line (card, "%s", label);
  if (body->material != NULL)
    wg_level_card_add_line (card, "%s", body->material);
  wg_level_card_add_line (card, _ ("Height: %g"), body->record.height);
  set_record (card, world, WG_WATER_BODIES, row);
  if (body->entity != NULL)
    wg_map_card_link_entity (card, world, "",
                             body->entity - wg_entities_get (world->water->entities, 0));
}

static void
highlight_body (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  highlight_place (wg_map_level_get_world (level)->water, frame, (WgWaterPlace){ row, -1 },
                   overlay);
}

const WgLevelList wg_map_body_list = { "bodies",        N_ ("Water Bodies"), N_ ("Water body"),
                                       tabulate_bodies, describe_body,       highlight_body };

static WgTable *
tabulate_tiles (WgLevel *level, gboolean brief)
{
  const WgWaterMap *water = wg_map_level_get_world (level)->water;
  WgTable *table = wg_table_new_list ("s:body q:tile");

  for (guint i = 0; water != NULL && i < water->n_bodies; i++)
    {
      g_autofree char *label = wg_water_body_dup_label (water, &water->bodies[i]);

      for (guint tile = 0; tile < water->bodies[i].tiles->len; tile++)
        {
          wg_table_add_row (table, NULL);
          wg_table_add_text (table, label, NULL);
          wg_table_add_number (table, tile, NULL);
        }
    }
  return table;
}

static void
describe_tile (WgLevel *level, int row, WgLevelCard *card)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  WgWaterPlace place = find_tile (world->water, row);
  const WgWaterBody *body = &world->water->bodies[place.body];
  const float *centre = wg_water_map_get_tile (world->water, place)->centre.position;
  g_autofree char *label = wg_water_body_dup_label (world->water, body);

  wg_level_card_add_line (card, _ ("Tile %d of %s"), place.tile, label);
  wg_level_card_add_line (card, _ ("Centre: %g %g %g"), centre[0], centre[1], centre[2]);
  wg_level_card_add_link (card, NULL, (WgLevelItem){ WG_MAP_BODIES, place.body }, "%s %d",
                          _ ("Water body"), place.body);
  set_record (card, world, WG_WATER_CENTERS, (gint64) body->record.first_center + place.tile);
}

static void
highlight_tile (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  const WgWaterMap *water = wg_map_level_get_world (level)->water;

  highlight_place (water, frame, find_tile (water, row), overlay);
}

const WgLevelList wg_map_tile_list = { "tiles",        N_ ("Water Tiles"), N_ ("Water tile"),
                                       tabulate_tiles, describe_tile,      highlight_tile };
