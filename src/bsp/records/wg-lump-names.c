#include "bsp/records/wg-lump-names.h"

#include "base/table/wg-rows.h"
#include "base/wg-limits.h"
#include "bsp/records/wg-lump-table.h"

struct _WgLumpNames
{
  WgBsp *bsp;
  gboolean is_read[WG_BSP_MAX_LUMPS];
  GHashTable *lumps[WG_BSP_MAX_LUMPS]; /* NULL for one whose records have no names */
};

WgLumpNames *
wg_lump_names_new (WgBsp *bsp)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  WgLumpNames *names = g_new0 (WgLumpNames, 1);
  names->bsp = wg_bsp_ref (bsp);
  return names;
}

void
wg_lump_names_free (WgLumpNames *names)
{
  g_return_if_fail (names != NULL);

  for (int i = 0; i < WG_BSP_MAX_LUMPS; i++)
    g_clear_pointer (&names->lumps[i], g_hash_table_unref);
  wg_bsp_unref (names->bsp);
  g_free (names);
}

/* A record is called by its own name, or by that of the material that it applies. */
static int
find_naming_column (const GArray *columns)
{
  static const char *const naming[] = { "name", "text", "texture_data", "mip_texture", NULL };

  for (guint i = 0; i < columns->len; i++)
    if (g_strv_contains (naming, g_array_index (columns, WgColumn, i).name))
      return i;
  return -1;
}

static WgTable *
open_named_rows (const WgBsp *bsp, const WgLump *lump)
{
  g_autoptr (WgRecordLayout) layout = lump->n_copies > 0 ? wg_lump_dup_layout (bsp, lump) : NULL;
  gboolean has_names =
      layout != NULL ? find_naming_column (layout->columns) >= 0
                     : lump->content == WG_LUMP_STRINGS || lump->content == WG_LUMP_MIP_TEXTURES;
  WgLocation data;
  g_autoptr (WgSource) source = has_names ? wg_lump_open (bsp, lump, &data, NULL) : NULL;

  return source != NULL ? wg_lump_tabulate (bsp, lump, &data, NULL) : NULL;
}

static GHashTable *
get_names (WgLumpNames *names, int index)
{
  if (index < 0 || index >= names->bsp->n_lumps)
    return NULL;
  if (names->is_read[index])
    return names->lumps[index];
  names->is_read[index] = TRUE;

  const WgLump *lump = &names->bsp->lumps[index];
  g_autoptr (WgTable) table = open_named_rows (names->bsp, lump);
  if (table == NULL)
    return NULL;

  int column = find_naming_column (table->columns);
  GHashTable *found = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  wg_lump_names_apply (names, table);
  g_auto (WgRowWalk) walk = wg_row_walk_start (table, NULL, 0, WG_MAX_LISTED_ROWS);
  while (wg_row_walk_next (&walk))
    {
      /* An index into a lump of strings counts bytes. */
      gint64 key = lump->content == WG_LUMP_STRINGS ? wg_cursor_get (&walk.cursor, 0).integer
                                                    : walk.cursor.row;
      WgDatum datum = wg_cursor_get (&walk.cursor, column);
      const char *name =
          datum.kind == WG_VALUE_TEXT ? datum.text : wg_table_get_name (table, column, &datum);

      if (name != NULL && *name != '\0')
        g_hash_table_insert (found, GINT_TO_POINTER (key), g_strdup (name));
    }
  return names->lumps[index] = found;
}

void
wg_lump_names_load_all (WgLumpNames *names)
{
  g_return_if_fail (names != NULL);

  for (int i = 0; i < names->bsp->n_lumps; i++)
    get_names (names, i);
}

void
wg_lump_names_apply (WgLumpNames *names, WgTable *table)
{
  g_return_if_fail (names != NULL && table != NULL);

  for (guint i = 0; i < table->columns->len; i++)
    {
      GHashTable *found = get_names (names, wg_table_get_column (table, i)->link);

      if (found != NULL && !wg_table_has_names (table, i))
        wg_table_set_names (table, i, found);
    }
}
