#include "bsp/ui/wg-map-export.h"

#include "base/table/wg-export-table.h"
#include "base/wg-path.h"
#include "shell/wg-save.h"

#include <glib/gi18n.h>

typedef struct
{
  WgTable *table;
  WgRows *rows;
} Rows;

static gboolean
write_rows (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const Rows *rows = target->subject;

  return wg_export_table (rows->table, rows->rows, 0, G_MAXINT64, target->path, target->progress,
                          request->cancellable, error);
}

static void
free_rows (gpointer subject)
{
  g_autofree Rows *rows = subject;

  g_clear_pointer (&rows->rows, wg_rows_unref);
  wg_table_unref (rows->table);
}

void
wg_map_export_table (WgWorkspace *workspace, WgTableModel *shown, const char *path)
{
  static const WgExporter all = { .extensions = "csv", .write = write_rows },
                          found = { .extensions = "csv",
                                    .write = write_rows,
                                    .remark = N_ ("with only the rows that the filter found") };
  WgRows *rows = wg_table_model_get_rows (shown);
  Rows subject = { wg_table_ref (wg_table_model_get_table (shown)),
                   rows != NULL ? wg_rows_ref (rows) : NULL };

  wg_save_subject (workspace, wg_table_model_get_found (shown) != NULL ? &found : &all,
                   g_memdup2 (&subject, sizeof subject), free_rows, path);
}

char *
wg_map_export_make_name (WgWorkspace *workspace, const char *part, const char *extension)
{
  const WgNodeInfo *info =
      wg_node_get_info (wg_selection_get_node (wg_workspace_get_selection (workspace)));
  g_autofree char *file = wg_path_display_name (info->file), *stem = wg_path_dup_stem (file);
  g_autofree char *name = g_strjoin ("_", stem, part ?: info->key, NULL),
                  *safe = wg_path_escape_name (name);

  return g_strconcat (safe, extension, NULL);
}
