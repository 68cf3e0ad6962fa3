#include "bsp/wg-map-content.h"

#include "base/wg-limits.h"
#include "bsp/entities/wg-entity-table.h"
#include "core/level/wg-level.h"

#include <glib/gi18n.h>
#include <inttypes.h>

static void
map_content_free (WgMapContent *content)
{
  g_clear_pointer (&content->water, wg_water_map_unref);
  g_clear_pointer (&content->props, wg_static_props_free);
  g_clear_pointer (&content->game, wg_game_lump_unref);
  g_clear_pointer (&content->names, wg_lump_names_free);
  g_clear_pointer (&content->linker, wg_linker_free);
  wg_guess_clear (&content->guess);
  g_clear_pointer (&content->table, wg_table_unref);
  g_clear_pointer (&content->extents, g_array_unref);
  g_clear_pointer (&content->bsp, wg_bsp_unref);
  g_free (content);
}

WG_DEFINE_CAPABILITY (WgMapContent, map_content, map_content_free)

WgMapContent *
wg_map_content_attach (WgInspection *inspection, WgBsp *bsp)
{
  g_return_val_if_fail (inspection != NULL, NULL);

  WgMapContent *content = g_new0 (WgMapContent, 1);
  content->bsp = bsp != NULL ? wg_bsp_ref (bsp) : NULL;
  content->linker = wg_linker_new (content->bsp);
  inspection->origin = bsp != NULL ? wg_source_ref (bsp->source) : NULL;
  wg_inspection_set_map_content (inspection, content);
  return content;
}

void
wg_map_content_lead_to_level (WgInspection *inspection, const WgBsp *bsp)
{
  g_return_if_fail (inspection != NULL && bsp != NULL);

  /* A lump's file that is opened without its map has no header. */
  if (bsp->header.size > 0)
    wg_inspection_set_level_path (inspection, g_strdup (wg_source_get_path (bsp->source)));
}

const WgMapContent *
wg_map_content_get (const WgInspection *inspection)
{
  static const WgMapContent nothing;

  g_return_val_if_fail (inspection != NULL, &nothing);

  return wg_inspection_get_map_content (inspection) ?: &nothing;
}

gboolean
wg_inspection_has_map_bytes (const WgInspection *inspection)
{
  const WgMapContent *map = wg_map_content_get (inspection);

  return map->bsp != NULL && map->extents == NULL && inspection->bytes.size > 0 &&
         (map->lump != NULL || wg_inspection_get_picture (inspection) == NULL);
}

/* Adds the first rows of the table below `root`, and one field for the rest. */
static void
describe_table (const WgMapContent *content, WgField *root)
{
  const WgTable *table = content->table;

  if (root == NULL || table == NULL)
    return;

  g_auto (WgCursor) cursor = { table };
  gint64 row = 0;
  for (guint64 cost = 0;
       row < table->n_rows && cost < WG_MAX_LUMP_FIELDS && wg_cursor_seek (&cursor, row, NULL);
       row++)
    {
      WgField *group = wg_linker_describe_row (content->linker, &cursor, root);
      cost += 1 + wg_field_count_children (group) + group->location.size / 64;
    }
  if (row == table->n_rows)
    return;

  WgLocation rest = wg_table_locate_row (table, row);
  rest.size *= table->n_rows - row;
  wg_field_set_note (
      wg_field_add (root, _ ("More records"), "record", table->layout != NULL ? &rest : NULL),
      _ ("%" PRId64 " more, in the table of records"), table->n_rows - row);
}

/* A table that has no bytes of its own still needs a place, for an address to select bytes in. */
static void
add_place_of_rows (WgInspection *inspection, const WgTable *table)
{
  WgLocation first = wg_table_locate_row (table, 0);

  if (inspection->places->len == 0 && first.source != NULL)
    wg_inspection_add_place (inspection, _ ("First row"), &first);
}

void
wg_map_content_set_table (WgInspection *inspection, WgTable *table)
{
  WgMapContent *content = wg_inspection_get_map_content (inspection);

  g_return_if_fail (content != NULL && content->table == NULL && content->names == NULL);

  content->table = table;
  if (content->lump != NULL)
    wg_linker_set_lump (content->linker, content->lump);
  content->names = content->bsp != NULL ? wg_lump_names_new (content->bsp) : NULL;
  /* In the window a layout may be typed that links to any lump. */
  if (content->names != NULL && inspection->fields != NULL)
    wg_lump_names_load_all (content->names);
  if (table == NULL)
    return;
  if (content->names != NULL)
    wg_lump_names_apply (content->names, table);
  wg_inspection_set_table (inspection, wg_table_ref (table));
  add_place_of_rows (inspection, table);
  describe_table (content, inspection->fields);
}

WgTable *
wg_map_content_new_records (const WgInspection *inspection, WgRecordLayout *layout, guint64 skip)
{
  g_return_val_if_fail (inspection != NULL && layout != NULL, NULL);

  const WgMapContent *content = wg_map_content_get (inspection);
  WgTable *table = wg_table_new_records (&inspection->bytes, layout, skip);
  int model = content->props != NULL ? wg_table_find_column (table, "model") : -1;

  if (model >= 0 && strchr ("BHI", wg_table_get_column (table, model)->code) != NULL &&
      wg_table_get_column (table, model)->link == WG_NO_LUMP)
    wg_table_set_names (table, model, content->props->names);
  if (content->names != NULL)
    wg_lump_names_apply (content->names, table);
  return table;
}

WgAddress *
wg_map_make_address (const WgBsp *bsp, int index, gint64 record)
{
  g_return_val_if_fail (bsp != NULL && index >= 0 && index < WG_BSP_MAX_LUMPS, NULL);

  const WgLump *lump = &bsp->lumps[index];
  WgAddress *address = wg_address_new (wg_source_get_path (bsp->source), lump->name);

  if (record == WG_NO_ROW)
    return address;
  address->size = wg_lump_get_index_step (bsp, lump);
  address->offset =
      wg_lump_get_start (bsp, lump) + wg_lump_locate_index (lump, address->size, record);
  address->page = lump->content == WG_LUMP_STRINGS || lump->content == WG_LUMP_MIP_TEXTURES
                      ? "contents"
                  : lump->content == WG_LUMP_LIGHT ? "lightmaps"
                                                   : "records";
  return address;
}

WgAddress *
wg_map_make_part_address (const WgBsp *bsp, const char *key, const WgLocation *bytes)
{
  g_return_val_if_fail (bsp != NULL && key != NULL && bytes != NULL, NULL);

  WgAddress *address = wg_address_new (wg_source_get_path (bsp->source), key);
  address->offset = bytes->offset;
  address->size = bytes->size;
  return address;
}

WgAddress *
wg_map_make_entity_address (const WgBsp *bsp, const WgEntity *entity)
{
  g_return_val_if_fail (entity != NULL, NULL);

  gboolean is_in_lump = bsp != NULL && g_str_equal (entity->part, WG_ENTITIES_OF_LUMP);
  WgAddress *address =
      is_in_lump
          ? wg_map_make_address (bsp, wg_bsp_find_content (bsp, WG_LUMP_ENTITIES)->index, WG_NO_ROW)
          : wg_address_new (wg_source_get_path (entity->location.source), NULL);

  address->offset = entity->location.offset;
  address->size = entity->location.size;
  address->page = "contents";
  return address;
}

WgAddress *
wg_map_content_locate_link (const WgMapContent *content, const WgLumpLink *link)
{
  g_return_val_if_fail (content != NULL && link != NULL, NULL);

  const WgEntities *entities = wg_entity_table_get_entities (content->table);

  if (!link->inside)
    return NULL;
  if (link->kind == WG_LINK_TO_RECORD && content->bsp != NULL)
    return wg_map_make_address (content->bsp, link->lump, link->index);
  if (link->kind == WG_LINK_TO_ENTITY && entities != NULL && link->index < entities->list->len)
    return wg_map_make_entity_address (content->bsp, wg_entities_get (entities, link->index));
  if (link->kind == WG_LINK_TO_GAME_CHILD && content->game != NULL &&
      link->index < content->game->children->len)
    return wg_map_make_part_address (
        content->bsp, g_array_index (content->game->children, WgGameChild, link->index).key,
        &(WgLocation){ NULL });
  if (link->kind != WG_LINK_TO_PROP_MODEL || content->props == NULL)
    return NULL;

  WgLocation name = wg_table_locate_row (content->props->models, link->index);
  return wg_map_make_part_address (content->bsp, WG_PROP_MODELS_KEY, &name);
}

WgAddress *
wg_map_content_follow (WgNode *node, int link, GError **error)
{
  g_return_val_if_fail (WG_IS_NODE (node), NULL);

  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
  WgLumpLink unpacked = wg_lump_link_unpack (link);
  WgAddress *address = wg_map_content_locate_link (wg_map_content_get (inspection), &unpacked);

  if (address == NULL)
    wg_fail (error, WG_ERROR_USAGE, _ ("This field leads nowhere."));
  return address;
}
