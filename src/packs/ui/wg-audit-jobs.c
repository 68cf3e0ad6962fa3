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
  GError *error;
} Job;

typedef struct
{
  WgAudit *audit;
  WgReviews *reviews;
} Report;

static gboolean
write_report (gpointer data,
              const WgSaveTarget *target,
              WgProgress *progress,
              GCancellable *cancellable,
              GError **error)
{
  const Report *report = data;
  const char *path = target->path;

  if (wg_text_equal_blind (wg_path_get_extension (path), "csv"))
    return wg_audit_save_csv (report->audit, report->reviews, path, error);
  return wg_audit_save_html (report->audit, report->reviews, path, progress, cancellable, error);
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
  static const WgSaver saver = { write_report, free_report, .extensions = "html|htm|csv" };
  Report report = { wg_audit_ref (audit), wg_reviews_ref (reviews) };

  wg_save_start (workspace, &saver, g_memdup2 (&report, sizeof report), path);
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
job_run (gpointer data, WgProgress *progress, GCancellable *cancellable)
{
  Job *job = data;
  WgProblems *problems = wg_document_get_problems (job->document);
  g_autofree char *chosen = job->output;

  job->output = choose_output (chosen);
  /* Another window may have marked files since the audit, which reported an unreadable list. */
  wg_reviews_load (job->reviews, NULL);
  g_autoptr (GPtrArray) files =
      wg_collect (job->audit->game, job->folder, job->output, job->reviews, problems, progress,
                  cancellable, &job->error);
  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      const WgCollected *file = files->pdata[i];
      g_autofree char *path = g_build_filename (job->folder, file->file, NULL);

      *(file->copied ? &job->copied : &job->left_out) += 1;
      if (!file->copied)
        wg_problems_add (problems, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
                         _ ("Not collected. %s"), file->message);
    }
}

static void
job_done (gpointer workspace, gpointer data)
{
  Job *job = data;
  g_autofree char *name = wg_path_display_name (job->output);

  wg_document_publish (job->document);
  if (job->error != NULL)
    wg_workspace_say (workspace, "%s", job->error->message);
  else if (job->left_out > 0)
    wg_workspace_say (workspace,
                      _ ("Collected into %s: %u. Left out: %u; see the list of problems."), name,
                      job->copied, job->left_out);
  else
    wg_workspace_say (
        workspace,
        ngettext ("Collected %u file into %s", "Collected %u files into %s", job->copied),
        job->copied, name);
}

static void
job_clear (gpointer data)
{
  Job *job = data;

  g_clear_error (&job->error);
  g_free (job->output);
  g_free (job->folder);
  wg_reviews_unref (job->reviews);
  wg_audit_unref (job->audit);
  g_object_unref (job->document);
}

void
wg_audit_jobs_collect (WgWorkspace *workspace,
                       WgAudit *audit,
                       WgReviews *reviews,
                       const char *folder,
                       const char *output)
{
  static const WgJob type = { job_run, job_done, job_clear };
  Job job = { g_object_ref (wg_selection_get_document (wg_workspace_get_selection (workspace))),
              wg_audit_ref (audit), wg_reviews_ref (reviews), g_strdup (folder),
              g_strdup (output) };

  wg_workspace_start_job (workspace, _ ("Collecting"), &type, g_memdup2 (&job, sizeof job));
}
