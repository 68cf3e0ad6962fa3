#include "base/wg-work.h"

typedef struct
{
  const WgWork *work;
  GWeakRef owner;
  GCancellable **slot;
  gpointer data;
} Run;

static guint n_runs;

static void
run_on_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Run *run = data;

  if (!g_cancellable_is_cancelled (cancellable))
    run->work->run (run->data, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  Run *run = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&run->owner);

  if (g_task_propagate_boolean (G_TASK (result), NULL) && owner != NULL)
    {
      if (run->slot != NULL)
        g_clear_object (run->slot);
      run->work->done (owner, run->data);
    }
  if (run->work->clear != NULL)
    run->work->clear (run->data);
  g_weak_ref_clear (&run->owner);
  g_free (run->data);
  g_free (run);
  n_runs--;
}

void
wg_work_start (const WgWork *work, gpointer owner, GCancellable **slot, gpointer data)
{
  Run *run = g_new (Run, 1);

  *run = (Run){ .work = work, .slot = slot, .data = data };
  n_runs++;
  g_weak_ref_init (&run->owner, owner);
  if (slot != NULL)
    {
      wg_work_cancel (slot);
      *slot = g_cancellable_new ();
    }

  g_autoptr (GTask) task = g_task_new (NULL, slot != NULL ? *slot : NULL, finish, run);
  g_task_set_task_data (task, run, NULL);
  g_task_set_priority (task, work->priority);
  g_task_run_in_thread (task, run_on_worker);
}

void
wg_work_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

guint
wg_work_count (void)
{
  return n_runs;
}
