#include "packs/ui/wg-audit-jobs.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/wg-audit-report.h"
#include "packs/wg-collect.h"
#include "shell/wg-save.h"

#include <glib/gi18n.h>

typedef struct
{
  WgDocument *document;
  WgAudit *audit;
  WgReviews *reviews;
  char *folder;
  char *output;
  guint copied, left_out;
} Task;

typedef struct
{
  WgAudit *audit;
  WgReviews *reviews;
} Report;

static gboolean
write_report (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const Report *report = target->subject;
  const char *path = target->path;

  if (wg_text_equal_blind (wg_path_get_extension (path), "csv"))
    return wg_audit_save_csv (report->audit, report->reviews, path, error);
  return wg_audit_save_html (report->audit, report->reviews, path, target->progress,
                             request->cancellable, error);
}

static void
free_report (gpointer data)
{
  g_autofree Report *report = data;

  wg_reviews_unref (report->reviews);
  wg_audit_unref (report->audit);
}

void
wg_audit_jobs_save_report (WgWorkspace *workspace,
                           WgAudit *audit,
                           WgReviews *reviews,
                           const char *path)
{
  static const WgExporter exporter = { .extensions = "html|htm|csv", .write = write_report };
  Report report = { wg_audit_ref (audit), wg_reviews_ref (reviews) };

  wg_save_subject (workspace, &exporter, g_memdup2 (&report, sizeof report), free_report, path);
}

static char *
choose_output (const char *chosen)
{
  g_autoptr (GDir) dir = g_dir_open (chosen, 0, NULL);

  if (dir == NULL || g_dir_read_name (dir) == NULL)
    return g_strdup (chosen);
  for (int number = 1;; number++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s %d", chosen, _ ("Collected Pack"), number);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
}

static void
task_run (gpointer data, WgJob *job)
{
  Task *task = data;
  WgProblems *problems = wg_document_get_problems (task->document);
  g_autofree char *chosen = task->output;

  task->output = choose_output (chosen);
  /* Another window may have marked files since the audit, which reported an unreadable list. */
  wg_reviews_load (task->reviews, NULL);
  g_autoptr (GPtrArray) files =
      wg_collect (task->audit->game, task->folder, task->output, task->reviews, problems,
                  &job->progress, job->cancellable, &job->error);
  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      const WgCollected *file = files->pdata[i];
      g_autofree char *path = g_build_filename (task->folder, file->file, NULL);

      *(file->copied ? &task->copied : &task->left_out) += 1;
      if (!file->copied)
        wg_problems_add (problems, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
                         _ ("Not collected. %s"), file->message);
    }
}

static void
task_done (gpointer workspace, gpointer data, const GError *error)
{
  Task *task = data;
  g_autofree char *name = wg_path_display_name (task->output);

  wg_document_publish (task->document);
  if (error != NULL)
    wg_workspace_say (workspace, "%s", error->message);
  else if (task->left_out > 0)
    wg_workspace_say (workspace,
                      _ ("Collected into %s: %u. Left out: %u; see the list of problems."), name,
                      task->copied, task->left_out);
  else
    wg_workspace_say (
        workspace,
        ngettext ("Collected %u file into %s", "Collected %u files into %s", task->copied),
        task->copied, name);
}

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_free (task->output);
  g_free (task->folder);
  wg_reviews_unref (task->reviews);
  wg_audit_unref (task->audit);
  g_object_unref (task->document);
}

void
wg_audit_jobs_collect (WgWorkspace *workspace,
                       WgAudit *audit,
                       WgReviews *reviews,
                       const char *folder,
                       const char *output)
{
  static const WgJobType type = { task_run, task_done, task_clear };
  Task task = { g_object_ref (wg_selection_get_document (wg_workspace_get_selection (workspace))),
                wg_audit_ref (audit), wg_reviews_ref (reviews), g_strdup (folder),
                g_strdup (output) };

  wg_workspace_start_job (workspace, _ ("Collecting"), &type, g_memdup2 (&task, sizeof task));
}
