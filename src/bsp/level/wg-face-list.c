/* The list of a map's faces, which in Titanfall and Apex are meshes. */
#include "bsp/level/wg-map-lists.h"
#include "bsp/wg-map-content.h"

#include <glib/gi18n.h>

static const char *
name_kind (const WgMapFace *face)
{
  static const char *const kinds[] = { NULL, N_ ("sky"), N_ ("hidden"), N_ ("damaged") },
                           *const forms[] = { N_ ("polygon"), N_ ("triangles"), N_ ("patch"),
                                              N_ ("displacement") };

  return _ (kinds[face->kind] ?: forms[face->form]);
}

static WgTable *
tabulate (WgLevel *level, gboolean brief)
{
  const WgMapGeometry *geometry = wg_map_level_get_world (level)->geometry;
  WgTable *table =
      wg_table_new_list (brief ? "s:material" : "s:material s:kind q:model q:triangles");

  for (guint i = 0; i < geometry->faces->len; i++)
    {
      const WgMapFace *face = wg_map_geometry_get_face (geometry, i);

      wg_table_add_row (table, NULL);
      wg_table_add_text (table, wg_face_reader_get_name (&geometry->reader, face->material), NULL);
      if (brief)
        continue;
      wg_table_add_text (table, name_kind (face), NULL);
      wg_table_add_number (table, face->model, NULL);
      wg_table_add_number (table, face->n_triangles, NULL);
    }
  return table;
}

void
wg_map_card_set_record (WgLevelCard *card,
                        const WgMapWorld *world,
                        WgAddress *record,
                        WgLocation bytes)
{
  g_return_if_fail (card != NULL && card->record == NULL && world != NULL);

  card->record = record;
  if (bytes.source == world->bsp->source)
    card->bytes = bytes;
}

static void
link_record (WgLevelCard *card, const WgBsp *bsp, const WgLump *lump, int row, const char *noun)
{
  if (lump != NULL && row != WG_NO_RECORD)
    wg_level_card_add_link (card, wg_map_make_address (bsp, lump->index, row), WG_NO_ITEM, "%s %d",
                            noun, row);
}

/* Coloured light has three bytes for each of those in the map's own lump. */
static void
link_light (WgLevelCard *card, const WgMapLight *light, const WgLightBlock *block)
{
  const WgBsp *bsp = light->geometry->bsp;
  const WgLump *own = light->lump != NULL ? wg_bsp_find_lump (bsp, light->lump) : NULL,
               *lump = own ?: wg_bsp_find_lump (bsp, "LIGHTING");

  if (lump != NULL)
    wg_level_card_add_link (
        card,
        wg_map_make_address (bsp, lump->index,
                             block->offset /
                                 (own != NULL ? wg_lump_get_index_step (bsp, lump) : 3)),
        WG_NO_ITEM, "%s", _ ("Lightmap"));
}

static void
describe_light (WgLevelCard *card, const WgMapLight *light, guint face)
{
  const WgLightTile *tile = wg_map_light_get_tile (light, face);
  const char *const others[WG_N_LIGHTINGS] = {
    [WG_LIT_FULLY] = _ ("It has no lightmap, and is fully lit."),
    [WG_LIT_BLACK] = _ ("It has no lightmap, and so is black."),
    [WG_LIT_BY_VERTICES] = _ ("It is lit by the colours of its vertices."),
    [WG_LIT_BY_NORMALS] = _ ("It has no lightmap. Its shading is made up."),
  };

  if (tile == NULL)
    wg_level_card_add_line (card, "%s", others[wg_map_light_get_lighting (light, face)]);
  else if (light->list->has_pages)
    wg_level_card_add_line (card, _ ("Lightmap page %d, %d × %d"), tile->block->record,
                            tile->block->width, tile->block->height);
  else
    wg_level_card_add_line (card,
                            ngettext ("Lightmap of %d × %d in %u layer",
                                      "Lightmap of %d × %d in %u layers", tile->n_blocks),
                            tile->block->width, tile->block->height, tile->n_blocks);
  if (tile != NULL)
    link_light (card, light, tile->block);
}

static void
describe (WgLevel *level, int row, WgLevelCard *card)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgMapGeometry *geometry = world->geometry;
  const WgMapFace *face = wg_map_geometry_get_face (geometry, row);
  const WgRecordArray *records = wg_map_geometry_get_face_records (geometry);

  wg_map_card_set_record (card, world, wg_map_make_address (world->bsp, records->lump->index, row),
                          wg_record_array_locate (records, row));
  if (face->kind == WG_FACE_DROPPED)
    {
      wg_level_card_add_line (card, "%s", _ ("Its record cannot be read, so it is left out."));
      return;
    }
  wg_level_card_add_link (card, NULL, (WgLevelItem){ WG_MAP_MATERIALS, face->material }, "%s",
                          _ ("Material"));
  wg_map_card_add_material (card, world, face->material);
  wg_level_card_add_line (card, ngettext ("%u triangle", "%u triangles", face->n_triangles),
                          face->n_triangles);
  if (face->kind != WG_FACE_DRAWN || face->form > WG_FORM_TRIANGLES)
    g_string_append_printf (card->text, " (%s)", name_kind (face));
  if (face->kind == WG_FACE_DRAWN)
    describe_light (card, world->light, row);
  link_record (card, world->bsp,
               geometry->engine != WG_MAP_QUAKE3 ? wg_map_geometry_get_info_records (geometry)->lump
                                                 : NULL,
               face->texture_info,
               geometry->engine >= WG_MAP_TITANFALL ? _ ("Material sort") : _ ("Texture info"));
  link_record (card, world->bsp, wg_bsp_find_lump (world->bsp, "DISPLACEMENT_INFO"),
               face->displacement, _ ("Displacement"));
  if (face->model == WG_NO_RECORD)
    wg_level_card_add_line (card, "%s", _ ("No model has it, so it is not drawn."));
  else if (face->model > 0)
    wg_level_card_add_link (card, NULL, (WgLevelItem){ WG_MAP_MODELS, face->model }, "%s %d",
                            _ ("Model"), face->model);
  if (face->model > 0 && world->owners[face->model] != WG_NO_RECORD)
    wg_map_card_link_entity (card, world, "", world->owners[face->model]);
}

const WgLevelList wg_map_face_list = { "faces", N_ ("Faces"), N_ ("Face"), tabulate, describe };
const WgLevelList wg_map_mesh_list = { "faces", N_ ("Meshes"), N_ ("Mesh"), tabulate, describe };
