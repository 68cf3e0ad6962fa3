#include "bsp/level/wg-map-selection.h"

#include "base/wg-text.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/level/wg-map-lists.h"
#include "bsp/wg-map-content.h"

static int
find_record (const WgRecordArray *records, const WgLocation *byte)
{
  WgLocation all = wg_record_array_locate (records, 0);
  guint64 stride = all.size;

  all.size *= records->count;
  return wg_location_contains (&all, byte->source, byte->offset)
             ? (int) ((byte->offset - all.offset) / stride)
             : WG_NO_RECORD;
}

/* A partition's file is opened anew for its own node, so its path has to identify it. */
static WgLevelItem
find_entity (const WgEntities *entities, const WgLocation *byte)
{
  for (guint i = 0; byte->source != NULL && i < entities->list->len; i++)
    {
      const WgLocation *own = &wg_entities_get (entities, i)->location;

      if (byte->offset - own->offset < own->size &&
          (wg_source_get_parent (own->source) == NULL) ==
              (wg_source_get_parent (byte->source) == NULL) &&
          g_str_equal (wg_source_get_path (own->source), wg_source_get_path (byte->source)))
        return (WgLevelItem){ WG_MAP_ENTITIES, (int) i };
    }
  return WG_NO_ITEM;
}

static WgLevelItem
find_in_file (const WgMapWorld *world, const WgLocation *byte)
{
  int face = find_record (wg_map_geometry_get_face_records (world->geometry), byte),
      model = find_record (&world->geometry->model_records, byte);

  if (face != WG_NO_RECORD)
    return (WgLevelItem){ WG_MAP_FACES, face };
  return model != WG_NO_RECORD ? (WgLevelItem){ WG_MAP_MODELS, model }
                               : find_entity (world->entities, byte);
}

/* `member` is the offset in a WgMapFace of the number of a record. */
static WgLevelItem
find_face_with (const WgMapGeometry *geometry, gsize member, int record)
{
  for (guint i = 0; i < geometry->faces->len; i++)
    if (G_STRUCT_MEMBER (gint32, wg_map_geometry_get_face (geometry, i), member) == record)
      return (WgLevelItem){ WG_MAP_FACES, (int) i };
  return WG_NO_ITEM;
}

/* `offset` counts from the start of the map's own lump, and so is a third of that in coloured
 * light. */
static WgLevelItem
find_lit_face (const WgMapLight *light, const WgLump *lump, guint64 offset)
{
  gboolean is_coloured = g_strcmp0 (light->lump, lump->name) != 0;

  if (light->list == NULL || light->list->has_pages ||
      (is_coloured && light->geometry->engine != WG_MAP_QUAKE))
    return WG_NO_ITEM;
  for (guint i = 0; i < light->list->blocks->len; i++)
    {
      const WgLightBlock *block = &g_array_index (light->list->blocks, WgLightBlock, i);

      if (offset * (is_coloured ? 3 : 1) - block->offset < wg_light_block_count_bytes (block))
        return (WgLevelItem){ WG_MAP_FACES, block->record };
    }
  return WG_NO_ITEM;
}

static WgLevelItem
find_in_lump (const WgMapGeometry *geometry, const WgLump *lump, int row)
{
  const WgLump *materials = geometry->reader.material_lump,
               *infos = wg_map_geometry_get_info_records (geometry)->lump;

  if (g_strv_contains ((const char *[]){ "FACES", "FACES_HDR", "MESHES", "MESH_BOUNDS", NULL },
                       lump->name))
    return (WgLevelItem){ WG_MAP_FACES, row };
  if (g_str_equal (lump->name, "MODELS"))
    return (WgLevelItem){ WG_MAP_MODELS, row };
  if (g_str_equal (lump->name, "DISPLACEMENT_INFO"))
    return find_face_with (geometry, G_STRUCT_OFFSET (WgMapFace, displacement), row);
  if (materials != NULL && lump->index == materials->index && geometry->engine != WG_MAP_QUAKE2)
    return (WgLevelItem){ WG_MAP_MATERIALS, row };
  if (infos != NULL && lump->index == infos->index)
    return find_face_with (geometry, G_STRUCT_OFFSET (WgMapFace, texture_info), row);
  return WG_NO_ITEM;
}

static WgLevelItem
find_material (const WgMapGeometry *geometry, const char *name)
{
  for (guint i = 0; name != NULL && i < geometry->reader.materials->len; i++)
    if (wg_text_case_equal (wg_face_reader_get_name (&geometry->reader, (int) i), name))
      return (WgLevelItem){ WG_MAP_MATERIALS, (int) i };
  return WG_NO_ITEM;
}

/* The other parts that lead into the level are the list of materials, and each texture. */
static WgLevelItem
find_in_part (const WgMapWorld *world, WgNode *node, const WgMapContent *map, int row)
{
  g_auto (WgCursor) cursor = { map->table };

  if (map->table == NULL)
    return find_material (world->geometry, wg_node_get_info (node)->name);
  if (row < 0)
    return WG_NO_ITEM;
  if (map->props != NULL)
    return map->table == map->props->props ? (WgLevelItem){ WG_MAP_PROPS, row } : WG_NO_ITEM;
  return map->table->layout == NULL && wg_cursor_seek (&cursor, row, NULL)
             ? find_material (world->geometry, wg_cursor_get (&cursor, 0).text)
             : WG_NO_ITEM;
}

WgLevelItem
wg_map_level_find (WgLevel *level,
                   WgNode *node,
                   const WgInspection *inspection,
                   const WgLocation *bytes)
{
  g_return_val_if_fail (WG_IS_MAP_LEVEL (level) && inspection != NULL && bytes != NULL, WG_NO_ITEM);

  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgMapContent *map = wg_map_content_get (inspection);
  int row = map->table != NULL && bytes->source != NULL
                ? (int) MIN (wg_table_find_row (map->table, bytes), G_MAXINT)
                : WG_NO_RECORD;
  WgWaterPlace place;

  if (map->extents != NULL)
    return find_in_file (world, bytes);
  if (wg_entity_table_get_entities (map->table) != NULL)
    return find_entity (world->entities, bytes);
  if (map->lump == NULL)
    return find_in_part (world, node, map, row);
  if (map->water != NULL && wg_water_map_find (map->water, bytes, &place))
    return wg_map_level_identify_water (level, place);
  if (map->lump->content == WG_LUMP_LIGHT &&
      wg_location_contains (&inspection->bytes, bytes->source, bytes->offset))
    return find_lit_face (world->light, map->lump, bytes->offset - inspection->bytes.offset);
  return row >= 0 ? find_in_lump (world->geometry, map->lump, row) : WG_NO_ITEM;
}

gboolean
wg_map_level_shows_lump (const WgLump *lump)
{
  static const char *const names[] = {
    "FACES",          "FACES_HDR",         "MESHES",   "MESH_BOUNDS",  "MODELS", "TEXTURE_INFO",
    "MATERIAL_SORTS", "DISPLACEMENT_INFO", "LIGHTING", "LIGHTING_HDR", NULL
  };

  g_return_val_if_fail (lump != NULL, FALSE);

  return lump->content == WG_LUMP_ENTITIES || lump->content == WG_LUMP_MATERIALS ||
         lump->content == WG_LUMP_MIP_TEXTURES || lump->content == WG_LUMP_WATER ||
         g_strv_contains (names, lump->name);
}
