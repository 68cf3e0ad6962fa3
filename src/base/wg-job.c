#include "base/wg-job.h"

typedef struct
{
  WgJob job;
  const WgJobType *type;
  GObject *owner; /* NULL once it has been disposed of */
  GCancellable **slot;
  gpointer data;
} Running;

static guint n_running;

static void
run_on_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Running *running = data;

  if (running->type->must_finish)
    running->type->run (running->data, &running->job);
  else if (!g_cancellable_is_cancelled (cancellable))
    {
      g_cancellable_push_current (cancellable);
      running->type->run (running->data, &running->job);
      g_cancellable_pop_current (cancellable);
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_owner_gone (gpointer data, GObject *owner)
{
  Running *running = data;

  running->owner = NULL;
  g_cancellable_cancel (running->job.cancellable);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Running *running = data;
  g_autoptr (GObject) owner = running->owner != NULL ? g_object_ref (running->owner) : NULL;

  if (owner != NULL)
    g_object_weak_unref (owner, on_owner_gone, running);
  if (g_task_propagate_boolean (G_TASK (result), NULL))
    {
      if (running->slot != NULL)
        g_clear_object (running->slot);
      running->type->done (owner, running->data, running->job.error);
    }
  if (running->type->clear != NULL)
    running->type->clear (running->data);
  g_clear_error (&running->job.error);
  g_object_unref (running->job.cancellable);
  g_free (running->data);
  n_running--;
}

WgProgress *
wg_job_start (const WgJobType *type, gpointer owner, GCancellable **slot, gpointer data)
{
  g_return_val_if_fail (type != NULL && G_IS_OBJECT (owner), NULL);

  Running *running = g_new (Running, 1);
  *running = (Running){ { g_cancellable_new () }, type, owner, slot, data };
  n_running++;
  g_object_weak_ref (owner, on_owner_gone, running);
  if (slot != NULL)
    {
      wg_job_cancel (slot);
      *slot = g_object_ref (running->job.cancellable);
    }

  g_autoptr (GTask) task = g_task_new (NULL, running->job.cancellable, finish, running);
  g_task_set_task_data (task, running, NULL);
  g_task_set_priority (task, type->priority);
  g_task_run_in_thread (task, run_on_worker);
  return &running->job.progress;
}

void
wg_job_cancel (GCancellable **slot)
{
  g_return_if_fail (slot != NULL);

  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

guint
wg_job_count (void)
{
  return n_running;
}

gboolean
wg_job_is_cancelled (void)
{
  return g_cancellable_is_cancelled (g_cancellable_get_current ());
}

/* It is a cancellable that nobody cancels, put on top of the job's. Outside a job it is NULL. */
WgDeferredCancel *
wg_job_defer_cancel (void)
{
  GCancellable *stand_in = g_cancellable_get_current () != NULL ? g_cancellable_new () : NULL;

  if (stand_in != NULL)
    g_cancellable_push_current (stand_in);
  return (WgDeferredCancel *) stand_in;
}

void
wg_deferred_cancel_free (WgDeferredCancel *deferred)
{
  g_cancellable_pop_current (G_CANCELLABLE (deferred));
  g_object_unref (deferred);
}
