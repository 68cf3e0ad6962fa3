#include "packs/ui/wg-build-job.h"

#include <glib/gi18n.h>

typedef struct
{
  WgBuild build; /* it owns its game, folder, reviews and problems */
  char *output;
  GPtrArray *files;
  WgBuiltFunc built;
  GWeakRef owner;
} Task;

/* Returns the folder that the pack is to go into. */
static char *
choose_output (const WgBuild *build, const char *chosen, GError **error)
{
  g_autofree char *path = g_strdup (chosen);

  for (int number = 1;; number++)
    {
      g_autoptr (GError) objection = NULL;

      /* A pack that lies in the chosen folder already may be of other pictures. */
      if (wg_build_check_output (build->game, build->folder, path, FALSE, &objection) &&
          (number == 1 || !g_file_test (path, G_FILE_TEST_EXISTS)))
        return g_steal_pointer (&path);
      if (objection != NULL &&
          (objection->code != WG_ERROR_EXISTS || !g_file_test (chosen, G_FILE_TEST_IS_DIR)))
        {
          g_propagate_error (error, g_steal_pointer (&objection));
          return NULL;
        }
      g_free (path);
      path = number == 1 ? g_build_filename (chosen, _ ("Texture Pack"), NULL)
                         : g_strdup_printf ("%s/%s %d", chosen, _ ("Texture Pack"), number);
    }
}

static void
run_build (gpointer data, WgJob *job)
{
  Task *task = data;
  g_autofree char *chosen = task->output;

  task->output = choose_output (&task->build, chosen, &job->error);
  if (task->output == NULL)
    return;

  g_autoptr (WgOutputFolder) output = task->build.output =
      wg_output_folder_new (task->output, &(WgOutputPolicy){ FALSE });
  /* Another window may have marked files since the audit, which reported an unreadable list. */
  wg_reviews_load (task->build.reviews, NULL);
  task->files = wg_build_run (&task->build, &job->progress, job->cancellable, &job->error);
}

static void
on_build_done (gpointer workspace, gpointer data, const GError *error)
{
  Task *task = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&task->owner);
  WgDocument *document = wg_selection_get_document (wg_workspace_get_selection (workspace));

  wg_problems_add_all (wg_document_get_problems (document), task->build.problems);
  wg_document_publish (document);
  if (error != NULL)
    wg_workspace_say (workspace, "%s", error->message);
  g_weak_ref_set (&task->owner, NULL);
  if (owner != NULL)
    task->built (owner, wg_game_get_root (task->build.game), task->output, task->files);
}

/* A job that is stopped is only cleared, and its owner must hear of that too. */
static void
task_clear (gpointer data)
{
  Task *task = data;
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&task->owner);

  if (owner != NULL && gtk_widget_get_root (owner) != NULL)
    task->built (owner, wg_game_get_root (task->build.game), NULL, NULL);
  g_weak_ref_clear (&task->owner);
  g_clear_pointer (&task->files, g_ptr_array_unref);
  g_free (task->output);
  wg_problems_unref (task->build.problems);
  wg_reviews_unref (task->build.reviews);
  g_free ((char *) task->build.folder);
  wg_game_unref (task->build.game);
}

void
wg_build_job_start (WgWorkspace *workspace,
                    const char *root,
                    const WgBuild *options,
                    const char *output,
                    WgBuiltFunc built,
                    gpointer owner)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace) && root != NULL && options != NULL &&
                    output != NULL && GTK_IS_WIDGET (owner));

  static const WgJobType type = { run_build, on_build_done, task_clear };
  Task *task = g_new (Task, 1);

  *task = (Task){ *options, g_strdup (output), .built = built };
  task->build.game = wg_game_new (root);
  task->build.folder = g_strdup (options->folder);
  task->build.reviews = wg_reviews_ref (options->reviews);
  task->build.problems = wg_problems_new ();
  g_weak_ref_init (&task->owner, owner);
  wg_workspace_start_job (workspace, _ ("Building the pack"), &type, task);
}
