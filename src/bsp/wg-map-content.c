#include "bsp/wg-map-content.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>

void
wg_map_content_clear (WgMapContent *content)
{
  g_clear_pointer (&content->water, wg_water_map_unref);
  wg_guess_clear (&content->guess);
  g_clear_pointer (&content->table, wg_table_unref);
  g_clear_pointer (&content->extents, g_array_unref);
  g_clear_pointer (&content->bsp, wg_bsp_unref);
}

void
wg_map_content_describe (const WgMapContent *content, WgField *root)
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

WgAddress *
wg_map_content_make_address (const WgMapContent *content, int index, gint64 record)
{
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
