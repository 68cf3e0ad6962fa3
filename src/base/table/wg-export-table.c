#include "base/table/wg-export-table.h"

#include "base/output/wg-output.h"
#include "base/wg-text.h"

#define ROWS_A_WRITE 256

static void
append_row (GString *csv, WgCursor *cursor)
{
  for (guint i = 0; i < cursor->table->columns->len; i++)
    {
      WgDatum datum = wg_cursor_get (cursor, i);
      g_autofree char *text = wg_datum_format (&datum);

      if (i > 0)
        g_string_append_c (csv, ',');
      if (datum.kind == WG_VALUE_TEXT)
        wg_text_append_csv (csv, text);
      else
        g_string_append (csv, text);
    }
  g_string_append (csv, "\r\n");
}

gboolean
wg_export_table (const WgTable *table,
                 const WgRows *only,
                 gint64 first,
                 gint64 count,
                 const char *path,
                 WgProgress *progress,
                 GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (WgOutput) output = wg_output_open (path, error);
  g_autoptr (GString) csv = g_string_new (NULL);
  g_auto (WgRowWalk) walk = wg_row_walk_start (table, only, first, count);

  if (output == NULL)
    return FALSE;
  count = MIN (count, (only != NULL ? wg_rows_count (only) : table->n_rows) - first);
  g_atomic_int_set (&progress->done, 0);
  g_atomic_int_set (&progress->total, count / ROWS_A_WRITE);
  for (guint i = 0; i < table->columns->len; i++)
    wg_text_append_csv (g_string_append (csv, i > 0 ? "," : ""),
                        wg_table_get_column (table, i)->name);
  g_string_append (csv, "\r\n");
  for (gint64 done = 0; wg_row_walk_next (&walk); done++)
    {
      append_row (csv, &walk.cursor);
      if (done % ROWS_A_WRITE != 0)
        continue;
      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !wg_output_drain (output, csv, error))
        return FALSE;
      g_atomic_int_set (&progress->done, done / ROWS_A_WRITE);
    }
  return wg_row_walk_finish (&walk, error) && wg_output_drain (output, csv, error) &&
         wg_output_commit (output, error);
}
