#include "app/wg-save.h"

#include "base/wg-output.h"
#include "base/wg-path.h"
#include "formats/png/wg-png.h"

#include <glib/gi18n.h>

typedef struct
{
  const WgSaver *saver;
  gpointer subject;
  WgDocument *document;
  char *path;
  GError *error;
} Save;

static void
save_run (gpointer data, WgProgress *progress, GCancellable *cancellable)
{
  Save *save = data;

  if (wg_document_check_output (save->document, save->path, &save->error))
    save->saver->write (save->subject, save->path, progress, cancellable, &save->error);
}

static void
save_done (gpointer workspace, gpointer data)
{
  Save *save = data;
  g_autofree char *name = wg_path_display_name (save->path);

  wg_document_publish (save->document);
  if (save->error != NULL)
    wg_workspace_say (workspace, "%s", save->error->message);
  else if (save->saver->remark != NULL)
    /* Translators: a file's name, then a remark such as “with its materials beside it”. */
    wg_workspace_say (workspace, _ ("Saved %s, %s"), name, _ (save->saver->remark));
  else
    wg_workspace_say (workspace, _ ("Saved %s"), name);
}

static void
save_clear (gpointer data)
{
  Save *save = data;

  save->saver->free_subject (save->subject);
  g_clear_error (&save->error);
  g_object_unref (save->document);
  g_free (save->path);
}

void
wg_save_start (WgWorkspace *workspace, const WgSaver *saver, gpointer subject, const char *path)
{
  static const WgJob job = { save_run, save_done, save_clear };
  Save save = { saver, subject,
                g_object_ref (wg_selection_get_document (wg_workspace_get_selection (workspace))),
                g_strdup (path) };

  wg_workspace_start_job (workspace, _ ("Exporting"), &job, g_memdup2 (&save, sizeof save));
}

static gboolean
write_image (gpointer image,
             const char *path,
             WgProgress *progress,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (GBytes) png = wg_png_encode (image);

  return wg_output_save (path, png, error);
}

void
wg_save_image (WgWorkspace *workspace, WgImage *image, const char *path)
{
  static const WgSaver saver = { write_image, (GDestroyNotify) wg_image_unref };

  wg_save_start (workspace, &saver, image, path);
}
