#include "base/wg-parallel.h"

typedef struct
{
  guint count;
  int next;
  WgParallelFunc func;
  gpointer data;
  WgProgress *progress;
  GCancellable *cancellable;
  GCancellable *current; /* the caller's, which its helpers take over */
} Loop;

static gpointer
run_items (gpointer data)
{
  Loop *loop = data;

  if (loop->current != NULL)
    g_cancellable_push_current (loop->current);
  while (!g_cancellable_is_cancelled (loop->cancellable))
    {
      guint index = g_atomic_int_add (&loop->next, 1);

      if (index >= loop->count)
        break;
      loop->func (index, loop->data);
      wg_progress_advance (loop->progress, 1);
    }
  if (loop->current != NULL)
    g_cancellable_pop_current (loop->current);
  return NULL;
}

/* Each loop has threads of its own, and the caller is one of them. A shared pool would let a long
 * export starve the frame that the CPU renderer is drawing. */
void
wg_parallel_for (guint count,
                 WgParallelFunc func,
                 gpointer data,
                 WgProgress *progress,
                 GCancellable *cancellable)
{
  Loop loop = { count, 0, func, data, progress, cancellable, g_cancellable_get_current () };
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  wg_progress_expect (progress, count);
  for (guint i = 1; i < MIN (count, g_get_num_processors ()); i++)
    {
      GThread *thread = g_thread_try_new ("worker", run_items, &loop, NULL);

      if (thread != NULL)
        g_ptr_array_add (threads, thread);
    }
  run_items (&loop);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
}

void
wg_progress_expect (WgProgress *progress, int count)
{
  if (progress != NULL)
    g_atomic_int_add (&progress->total, count);
}

void
wg_progress_advance (WgProgress *progress, int count)
{
  if (progress != NULL)
    g_atomic_int_add (&progress->done, count);
}

double
wg_progress_get_fraction (WgProgress *progress)
{
  g_return_val_if_fail (progress != NULL, 0);

  int total = g_atomic_int_get (&progress->total);

  return total > 0 ? MIN (1.0, (double) g_atomic_int_get (&progress->done) / total) : 0;
}
