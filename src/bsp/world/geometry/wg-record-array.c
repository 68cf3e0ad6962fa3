#include "bsp/world/geometry/wg-record-array.h"

#include "bsp/records/wg-lump-table.h"

#include <glib/gi18n.h>

static const WgColumn *
find_column (const WgTable *table, const char *word)
{
  g_auto (GStrv) names = g_strsplit (word, "|", -1);

  for (char **name = names; *name != NULL && **name != '\0'; name++)
    for (guint i = 0; i < table->columns->len; i++)
      {
        const WgColumn *column = wg_table_get_column (table, i);

        if (g_str_has_prefix (column->name, *name) &&
            strchr (".[", column->name[strlen (*name)]) != NULL)
          return column;
      }
  return NULL;
}

static gboolean
load (WgRecordArray *array, const WgBsp *bsp, const char *columns, GError **error)
{
  g_auto (GStrv) words = g_strsplit (columns, " ", WG_RECORD_ARRAY_COLUMNS);

  if ((array->table = wg_map_load_records (bsp, array->lump->name, error)) == NULL)
    return FALSE;
  for (int i = 0; words[i] != NULL; i++)
    if ((array->columns[i] = find_column (array->table, words[i])) == NULL &&
        !g_str_has_suffix (words[i], "|"))
      return wg_fail (error, WG_ERROR_MISSING, _ ("The fields of these records are unknown."));

  g_auto (WgCursor) cursor = { array->table };
  if (wg_cursor_seek (&cursor, 0, NULL))
    array->count = array->table->n_rows;
  array->bytes = cursor.record;
  array->stride = array->table->layout->stride;
  array->big_endian = array->table->layout->big_endian;
  return TRUE;
}

void
wg_record_array_load (WgRecordArray *array,
                      const WgBsp *bsp,
                      const char *name,
                      const char *columns,
                      WgProblems *problems)
{
  g_return_if_fail (array != NULL && bsp != NULL && name != NULL && columns != NULL);

  g_autoptr (GError) error = NULL;

  *array = (WgRecordArray){ wg_bsp_find_lump (bsp, name) };
  if (array->lump != NULL && !load (array, bsp, columns, &error))
    wg_problems_add_error (problems, wg_source_get_path (bsp->source), name, error);
}

void
wg_record_array_clear (WgRecordArray *array)
{
  g_return_if_fail (array != NULL);

  g_clear_pointer (&array->table, wg_table_unref);
}

char *
wg_record_array_dup_text (const WgRecordArray *array, gint64 row, int column)
{
  g_return_val_if_fail (array != NULL && wg_record_array_has (array, row, 1), NULL);

  g_auto (WgCursor) cursor = { array->table };

  wg_cursor_seek (&cursor, row, NULL);
  return g_strdup (
      wg_cursor_get (&cursor, array->columns[column] - wg_table_get_column (array->table, 0)).text);
}

WgLocation
wg_record_array_locate (const WgRecordArray *array, gint64 row)
{
  g_return_val_if_fail (array != NULL, (WgLocation){ NULL });

  return wg_record_array_has (array, row, 1) ? wg_table_locate_row (array->table, row)
                                             : (WgLocation){ NULL };
}
