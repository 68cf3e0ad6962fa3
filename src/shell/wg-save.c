#include "shell/wg-save.h"

#include "base/output/wg-output-format.h"
#include "base/output/wg-output.h"
#include "base/wg-path.h"
#include "image/png/wg-png.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>

#define LISTED_FILES 5

/* Counted, since it may wait for an answer between two jobs. */
typedef struct
{
  const WgSaver *saver;
  gpointer subject;
  WgDocument *document;
  WgNode *node;
  char *path;
  gboolean overwrite;

  guint n_written;
  guint n_protected;      /* files that nothing may replace */
  GPtrArray *replaceable; /* the paths of the others that were left alone */
  GError *error;
} Save;

static void start (WgWorkspace *workspace, Save *save);

static void
save_clear (gpointer data)
{
  Save *save = data;

  save->saver->free_subject (save->subject);
  g_ptr_array_unref (save->replaceable);
  g_clear_error (&save->error);
  g_object_unref (save->node);
  g_object_unref (save->document);
  g_free (save->path);
}

static void
save_unref (gpointer save)
{
  g_rc_box_release_full (save, save_clear);
}

static WgOutputFolder *
open_folder (const Save *save, WgGuard *guard)
{
  WgSaveKind kind = save->saver->kind;
  g_autofree char *parent = g_path_get_dirname (save->path);

  if (kind == WG_SAVE_FILE || (kind == WG_SAVE_FILE_AND_OTHERS && wg_output_is_stream (save->path)))
    return NULL;
  /* The file chooser has asked about the one file that it named. */
  return wg_output_folder_new (
      kind == WG_SAVE_FOLDER ? save->path : parent,
      &(WgOutputPolicy){ save->overwrite, save->path, wg_guard_check, guard });
}

static void
note_kept_files (Save *save, const GArray *kept)
{
  for (guint i = 0; i < kept->len; i++)
    {
      const WgKeptFile *file = &g_array_index (kept, WgKeptFile, i);

      if (file->refusal == NULL)
        g_ptr_array_add (save->replaceable, g_strdup (file->path));
      else
        wg_problems_add (wg_document_get_problems (save->document), WG_SEVERITY_WARNING, file->path,
                         NULL, WG_NO_OFFSET, _ ("Left as it is. %s"), file->refusal);
    }
  save->n_protected = kept->len - save->replaceable->len;
}

static void
run (gpointer data, WgJob *job)
{
  Save *save = *(Save **) data;
  const WgSaver *saver = save->saver;
  g_autoptr (WgGuard) guard = wg_guard_new (save->document);

  wg_guard_add_node (guard, save->node);
  if (!wg_guard_check (guard, save->path, &save->error) ||
      (saver->extensions != NULL &&
       !wg_output_format_check (saver->extensions, save->path, &save->error)))
    return;

  g_autoptr (WgOutputFolder) folder = open_folder (save, guard);
  WgSaveTarget target = { save->path, folder, guard, wg_document_get_problems (save->document) };
  if (!saver->write (save->subject, &target, &job->progress, job->cancellable, &save->error) ||
      folder == NULL)
    return;
  save->n_written = wg_output_folder_count_written (folder);
  note_kept_files (save, wg_output_folder_get_kept (folder));
}

static void
announce (WgWorkspace *workspace, const Save *save)
{
  const WgSaver *saver = save->saver;
  g_autofree char *name = wg_path_display_name (save->path);
  guint n_kept = save->n_protected + save->replaceable->len;
  g_autofree char *outcome =
      saver->describe != NULL ? saver->describe (save->subject, name, save->n_written)
      /* Translators: a file's name, then a remark such as “with its materials beside it”. */
      : saver->remark != NULL ? g_strdup_printf (_ ("Saved %s, %s"), name, _ (saver->remark))
                              : g_strdup_printf (_ ("Saved %s"), name);

  if (n_kept == 0)
    wg_workspace_say (workspace, "%s", outcome);
  else
    wg_workspace_say (
        workspace,
        ngettext ("%s · %u existing file was kept", "%s · %u existing files were kept", n_kept),
        outcome, n_kept);
}

static void
on_answer (gpointer workspace, const char *answer, gpointer dialog)
{
  Save *save = g_object_get_data (dialog, "save");

  if (!g_str_equal (answer, "replace"))
    {
      announce (workspace, save);
      return;
    }
  save->overwrite = TRUE;
  g_ptr_array_set_size (save->replaceable, 0);
  start (workspace, g_rc_box_acquire (save));
}

static void
ask_to_replace (WgWorkspace *workspace, Save *save)
{
  static const WgAnswer answers[] = { { "keep", N_ ("_Keep Them") },
                                      { "replace", N_ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                                      { NULL } };
  guint count = save->replaceable->len;
  g_autofree char *heading =
      g_strdup_printf (ngettext ("Replace %u File?", "Replace %u Files?", count), count);
  g_autoptr (GString) body =
      g_string_new (_ ("Waterglass did not write these, or they have been changed since. "
                       "Everything else has been exported."));

  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (count, LISTED_FILES); i++)
    {
      g_autofree char *name = wg_path_display_name (save->replaceable->pdata[i]);

      g_string_append_printf (body, "\n%s", name);
    }
  if (count > LISTED_FILES)
    g_string_append (body, "\n…");

  GObject *dialog = wg_compat_ask (GTK_WINDOW (wg_workspace_get_actions (workspace)), heading,
                                   body->str, answers, G_CALLBACK (on_answer), workspace);
  g_object_set_data_full (dialog, "save", g_rc_box_acquire (save), save_unref);
}

static void
done (gpointer workspace, gpointer data, const GError *error)
{
  Save *save = *(Save **) data;

  wg_document_publish (save->document);
  if (save->error != NULL)
    wg_workspace_say (workspace, "%s", save->error->message);
  else if (save->replaceable->len > 0)
    ask_to_replace (workspace, save);
  else
    announce (workspace, save);
}

static void
clear (gpointer data)
{
  save_unref (*(Save **) data);
}

static void
start (WgWorkspace *workspace, Save *save)
{
  static const WgJobType type = { run, done, clear };

  wg_workspace_start_job (workspace, _ ("Exporting"), &type, g_memdup2 (&save, sizeof (Save *)));
}

void
wg_save_start (WgWorkspace *workspace, const WgSaver *saver, gpointer subject, const char *path)
{
  WgSelection *selection = wg_workspace_get_selection (workspace);
  Save *save = g_rc_box_new (Save);

  *save = (Save){ saver,
                  subject,
                  g_object_ref (wg_selection_get_document (selection)),
                  g_object_ref (wg_selection_get_node (selection)),
                  g_strdup (path),
                  .replaceable = g_ptr_array_new_with_free_func (g_free) };
  start (workspace, save);
}

static gboolean
write_image (gpointer image,
             const WgSaveTarget *target,
             WgProgress *progress,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (GBytes) png = wg_png_encode (image);

  return wg_output_save (target->path, png, error);
}

void
wg_save_image (WgWorkspace *workspace, WgImage *image, const char *path)
{
  static const WgSaver saver = { write_image, (GDestroyNotify) wg_image_unref,
                                 .extensions = "png" };

  wg_save_start (workspace, &saver, image, path);
}
