#include "shell/wg-save.h"

#include "base/output/wg-output.h"
#include "base/wg-path.h"
#include "core/export/wg-exporting.h"
#include "image/png/wg-png.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>

#define LISTED_FILES 5

/* Counted, since it may wait for an answer between two jobs. */
typedef struct
{
  const WgExporter *exporter;
  gpointer subject;
  GDestroyNotify free_subject;
  WgDocument *document;
  WgNode *node;
  WgInspection *inspection;
  GVariantDict *options;
  char *path;
  gboolean overwrite;

  guint n_written;
  int n_damaged, n_computed;
  guint n_protected;      /* files that nothing may replace */
  GPtrArray *replaceable; /* the paths of the others that were left alone */
} Save;

static void start (WgWorkspace *workspace, Save *save);

static void
save_clear (gpointer data)
{
  Save *save = data;

  g_clear_pointer (&save->subject, save->free_subject);
  g_ptr_array_unref (save->replaceable);
  g_variant_dict_unref (save->options);
  wg_inspection_unref (save->inspection);
  g_object_unref (save->node);
  g_object_unref (save->document);
  g_free (save->path);
}

static void
save_unref (gpointer save)
{
  g_rc_box_release_full (save, save_clear);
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
  g_autoptr (WgGuard) guard = wg_guard_new (save->document);
  WgRequest request = { save->node, save->inspection, save->options,
                        wg_document_get_problems (save->document), job->cancellable };
  WgExportTarget target = { save->path, NULL, guard, &job->progress, save->subject };

  save->exporter = save->exporter ?: wg_exporting_choose (&request, NULL, save->path, &job->error);
  /* The file chooser has asked about the one file that it named. */
  if (save->exporter != NULL)
    wg_exporting_run (save->exporter, &request, &(WgOutputPolicy){ save->overwrite, save->path },
                      &target, &job->error);

  g_autoptr (WgOutputFolder) folder = target.folder;
  if (job->error != NULL || folder == NULL)
    return;
  save->n_written = wg_output_folder_count_written (folder);
  save->n_damaged = target.n_damaged;
  save->n_computed = target.n_computed;
  note_kept_files (save, wg_output_folder_get_kept (folder));
}

static char *
describe (const Save *save)
{
  g_autofree char *name = wg_path_display_name (save->path);
  int written = save->n_written;

  if (save->exporter->remark != NULL)
    /* Translators: a file's name, then a remark such as “with its materials beside it”. */
    return g_strdup_printf (_ ("Saved %s, %s"), name, _ (save->exporter->remark));
  if (save->exporter->output != WG_WRITES_FOLDER)
    return g_strdup_printf (_ ("Saved %s"), name);
  if (save->n_damaged > 0)
    return g_strdup_printf (_ ("Exported to %s: %d. Left out as damaged: %d."), name, written,
                            save->n_damaged);
  if (save->exporter->extracts)
    return g_strdup_printf (
        ngettext ("Extracted %d file to %s", "Extracted %d files to %s", written), written, name);
  if (g_variant_dict_contains (save->options, "kinds"))
    return g_strdup_printf (ngettext ("Exported %d file to %s", "Exported %d files to %s", written),
                            written, name);
  if (save->n_computed > 0)
    return g_strdup_printf (
        ngettext ("Exported %d texture to %s. Left out because the game computes them: %d.",
                  "Exported %d textures to %s. Left out because the game computes them: %d.",
                  written),
        written, name, save->n_computed);
  return g_strdup_printf (
      ngettext ("Exported %d texture to %s", "Exported %d textures to %s", written), written, name);
}

static void
announce (WgWorkspace *workspace, const Save *save)
{
  guint n_kept = save->n_protected + save->replaceable->len;
  g_autofree char *outcome = describe (save);
  g_autofree char *whole = g_strdup_printf (
      ngettext ("%s · %u existing file was kept", "%s · %u existing files were kept", n_kept),
      outcome, n_kept);

  wg_workspace_report (workspace, n_kept > 0 ? whole : outcome,
                       save->n_damaged > 0 || save->n_protected > 0);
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
  if (error != NULL)
    wg_workspace_say (workspace, "%s", error->message);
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

static Save *
save_new (WgWorkspace *workspace,
          const WgExporter *exporter,
          GVariantDict *options,
          const char *path)
{
  WgSelection *selection = wg_workspace_get_selection (workspace);
  Save *save = g_rc_box_new (Save);

  *save =
      (Save){ .exporter = exporter,
              .document = g_object_ref (wg_selection_get_document (selection)),
              .node = g_object_ref (wg_selection_get_node (selection)),
              .inspection = wg_inspection_ref (wg_selection_get_inspection (selection)),
              .options = options != NULL ? g_variant_dict_ref (options) : g_variant_dict_new (NULL),
              .path = g_strdup (path),
              .replaceable = g_ptr_array_new_with_free_func (g_free) };
  return save;
}

void
wg_save_node (WgWorkspace *workspace,
              const WgExporter *exporter,
              GVariantDict *options,
              const char *path)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace) && path != NULL);

  start (workspace, save_new (workspace, exporter, options, path));
}

/* A node inside another that is marked would otherwise be written twice. */
static GPtrArray *
list_outermost (const GPtrArray *marked)
{
  g_autoptr (GHashTable) all = g_hash_table_new (NULL, NULL);
  GPtrArray *outermost = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < marked->len; i++)
    g_hash_table_add (all, marked->pdata[i]);
  for (guint i = 0; i < marked->len; i++)
    {
      WgNode *above = wg_node_get_parent (marked->pdata[i]);

      while (above != NULL && !g_hash_table_contains (all, above))
        above = wg_node_get_parent (above);
      if (above == NULL)
        g_ptr_array_add (outermost, g_object_ref (marked->pdata[i]));
    }
  return outermost;
}

void
wg_save_marked (WgWorkspace *workspace,
                const WgExporter *exporter,
                GVariantDict *options,
                const char *path)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace) && exporter != NULL && path != NULL);

  Save *save = save_new (workspace, exporter, options, path);
  save->subject = list_outermost (wg_selection_get_marked (wg_workspace_get_selection (workspace)));
  save->free_subject = (GDestroyNotify) g_ptr_array_unref;
  start (workspace, save);
}

void
wg_save_subject (WgWorkspace *workspace,
                 const WgExporter *exporter,
                 gpointer subject,
                 GDestroyNotify free_subject,
                 const char *path)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace) && exporter != NULL && path != NULL);

  Save *save = save_new (workspace, exporter, NULL, path);
  save->subject = subject;
  save->free_subject = free_subject;
  start (workspace, save);
}

static gboolean
write_image (const WgRequest *request, WgExportTarget *target, GError **error)
{
  g_autoptr (GBytes) png = wg_png_encode (target->subject);

  return wg_output_save (target->path, png, error);
}

void
wg_save_image (WgWorkspace *workspace, WgImage *image, const char *path)
{
  static const WgExporter exporter = { .extensions = "png", .write = write_image };

  wg_save_subject (workspace, &exporter, image, (GDestroyNotify) wg_image_unref, path);
}
