#include "bsp/wg-map-content.h"

#include "base/wg-limits.h"
#include "bsp/records/wg-lump-table.h"

#include <glib/gi18n.h>
#include <inttypes.h>

static void
map_content_free (WgMapContent *content)
{
  g_clear_pointer (&content->water, wg_water_map_unref);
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
  inspection->origin = bsp != NULL ? wg_source_ref (bsp->source) : NULL;
  wg_inspection_set_map_content (inspection, content);
  return content;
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

  g_autoptr (WgLinker) linker =
      content->lump != NULL ? wg_linker_new (content->bsp, content->lump) : NULL;
  g_auto (WgCursor) cursor = { table };
  gint64 row = 0;
  for (guint64 cost = 0;
       row < table->n_rows && cost < WG_MAX_LUMP_FIELDS && wg_cursor_seek (&cursor, row, NULL);
       row++)
    {
      WgField *group = wg_linker_describe_row (linker, &cursor, root);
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

void
wg_map_content_set_table (WgInspection *inspection, WgTable *table)
{
  WgMapContent *content = wg_inspection_get_map_content (inspection);

  g_return_if_fail (content != NULL && content->table == NULL);

  content->table = table;
  wg_inspection_set_table (inspection, table != NULL ? wg_table_ref (table) : NULL);
  describe_table (content, inspection->fields);
}

WgAddress *
wg_map_content_make_address (const WgMapContent *content, int index, gint64 record)
{
  g_return_val_if_fail (content != NULL, NULL);

  const WgLump *lump = &content->bsp->lumps[index];
  WgAddress *address = wg_address_new (wg_source_get_path (content->bsp->source), lump->name);

  if (record == WG_NO_ROW)
    return address;
  address->size = wg_lump_get_index_step (content->bsp, lump);
  address->offset =
      wg_lump_get_start (content->bsp, lump) + wg_lump_locate_index (lump, address->size, record);
  address->page = lump->content == WG_LUMP_STRINGS || lump->content == WG_LUMP_MIP_TEXTURES
                      ? "contents"
                      : "records";
  return address;
}
