/* Doing something on a worker, and then showing the result on the main thread.
 *
 * While a job runs, its cancellable is the thread's current one, so every read of a file fails once
 * the job is cancelled and no parser needs to know. Code that keeps what it has read for other jobs
 * must therefore ask wg_job_is_cancelled () first, or read under wg_job_defer_cancel (). */
#pragma once

#include "base/wg-parallel.h"

/* What a job's run function is given. It belongs to the job. */
typedef struct
{
  GCancellable *cancellable;
  WgProgress progress;
  GError *error; /* for the run function to set */
} WgJob;

typedef struct
{
  /* On a worker. It may touch only `data` and `job`. */
  void (*run) (gpointer data, WgJob *job);
  /* On the main thread, unless the job was cancelled. `error` is borrowed and may be NULL. */
  void (*done) (gpointer owner, gpointer data, const GError *error);
  /* Always, on the main thread. It frees what `data` holds, but not `data` itself. May be NULL. */
  void (*clear) (gpointer data);
  int priority;
  gboolean must_finish; /* it saves somebody's work, so cancelling only drops the call to done */
} WgJobType;

/* Takes ownership of `data`, which is from g_malloc (). The job is cancelled when `owner`, a
 * GObject, is disposed of. `slot` may be NULL; otherwise it lies in `owner`, the job that it stood
 * for is cancelled, and it stands for this one until that is done. Returns the job's progress,
 * which is valid until the job is done or cancelled. */
WgProgress *wg_job_start (const WgJobType *type,
                          gpointer owner,
                          GCancellable **slot,
                          gpointer data);
/* Cancels the job that `slot` stands for, if there is one. */
void wg_job_cancel (GCancellable **slot);
/* How many jobs have been started and not yet cleared, cancelled or not. */
guint wg_job_count (void);

/* Whether this thread is running a job that has been cancelled. */
gboolean wg_job_is_cancelled (void);

/* Lets this thread's reads go on through a cancellation, until the result is freed. */
typedef struct _WgDeferredCancel WgDeferredCancel;
WgDeferredCancel *wg_job_defer_cancel (void);
void wg_deferred_cancel_free (WgDeferredCancel *deferred);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDeferredCancel, wg_deferred_cancel_free)
