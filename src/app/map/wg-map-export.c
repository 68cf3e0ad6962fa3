#include "app/map/wg-map-export.h"

#include "base/wg-output.h"
#include "base/wg-path.h"
#include "export/wg-export-table.h"
#include "export/wg-export-water.h"
#include "formats/png/wg-png.h"

#include <glib/gi18n.h>

typedef struct
{
  WgMapExportKind kind;
  gpointer subject;
  WgDocument *document;
  char *path;
  GError *error;
} Export;

static void
export_run (gpointer data, WgProgress *progress, GCancellable *cancellable)
{
  Export *export = data;

  if (!wg_document_check_output (export->document, export->path, &export->error))
    return;
  if (export->kind == WG_MAP_EXPORT_CSV)
    wg_export_table (export->subject, 0, G_MAXINT64, export->path, progress, cancellable,
                     &export->error);
  else if (export->kind == WG_MAP_EXPORT_OBJ)
    wg_export_water (export->subject, export->path, &export->error);
  else
    {
      g_autoptr (GBytes) png = wg_png_encode (((WgWaterMap *) export->subject)->waves);
      wg_output_save (export->path, png, &export->error);
    }
}

static void
export_done (gpointer workspace, gpointer data)
{
  Export *export = data;
  g_autofree char *name = wg_path_display_name (export->path);

  if (export->error != NULL)
    wg_workspace_say (workspace, "%s", export->error->message);
  else
    wg_workspace_say (workspace,
                      export->kind == WG_MAP_EXPORT_OBJ
                          ? _ ("Saved %s, with its materials beside it")
                          : _ ("Saved %s"),
                      name);
}

static void
export_clear (gpointer data)
{
  Export *export = data;

  if (export->kind == WG_MAP_EXPORT_CSV)
    wg_table_unref (export->subject);
  else
    wg_water_map_unref (export->subject);
  g_clear_error (&export->error);
  g_object_unref (export->document);
  g_free (export->path);
}

void
wg_map_export_start (WgWorkspace *workspace,
                     WgMapExportKind kind,
                     gpointer subject,
                     const char *path)
{
  static const WgJob job = { export_run, export_done, export_clear };
  Export export = {
    kind,
    kind == WG_MAP_EXPORT_CSV ? (gpointer) wg_table_ref (subject) : wg_water_map_ref (subject),
    g_object_ref (wg_selection_get_document (wg_workspace_get_selection (workspace))),
    g_strdup (path)
  };

  wg_workspace_start_job (workspace, _ ("Exporting"), &job, g_memdup2 (&export, sizeof export));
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
