#include "support/test-lockstep.h"

#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

typedef struct
{
  GTask *task;
  GTaskThreadFunc func;
} Job;

static _Atomic gint64 milliseconds_now; /* 0 outside lockstep */
static GQueue jobs = G_QUEUE_INIT;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* Takes the place of the C library's, for GLib's timeouts and GTK's frames too. */
int
clock_gettime (clockid_t clock, struct timespec *time)
{
  gint64 now = milliseconds_now;

  if (clock != CLOCK_MONOTONIC || now == 0)
    return (int) syscall (SYS_clock_gettime, clock, time);
  *time = (struct timespec){ now / 1000, now % 1000 * 1000000 };
  return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

typeof (g_task_run_in_thread) __wrap_g_task_run_in_thread, __real_g_task_run_in_thread;

void
__wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc func)
{
  if (milliseconds_now == 0)
    __real_g_task_run_in_thread (task, func);
  else
    g_queue_push_tail (&jobs, g_memdup2 (&(Job){ g_object_ref (task), func }, sizeof (Job)));
}

static GFileMonitor *
silence (GFileMonitor *monitor)
{
  if (monitor != NULL && milliseconds_now != 0)
    g_file_monitor_cancel (monitor);
  return monitor;
}

/* These two take the place of GIO's, for GTK too, which watches its list of recent files. */
GFileMonitor *
g_file_monitor_file (GFile *file,
                     GFileMonitorFlags flags,
                     GCancellable *cancellable,
                     GError **error)
{
  return silence (G_FILE_GET_IFACE (file)->monitor_file (file, flags, cancellable, error));
}

GFileMonitor *
g_file_monitor_directory (GFile *file,
                          GFileMonitorFlags flags,
                          GCancellable *cancellable,
                          GError **error)
{
  return silence (G_FILE_GET_IFACE (file)->monitor_dir (file, flags, cancellable, error));
}

void
test_lockstep_start (void)
{
  /* On a whole second, since some timeouts fall due on one. */
  milliseconds_now = (g_get_monotonic_time () / G_USEC_PER_SEC + 1) * 1000;
}

gboolean
test_lockstep_run_job (GRand *rand)
{
  if (g_queue_is_empty (&jobs))
    return FALSE;

  g_autofree Job *job = g_queue_pop_nth (&jobs, g_rand_int_range (rand, 0, (gint32) jobs.length));
  g_autoptr (GTask) task = job->task;

  job->func (task, g_task_get_source_object (task), g_task_get_task_data (task),
             g_task_get_cancellable (task));
  return TRUE;
}

void
test_lockstep_pass (guint milliseconds)
{
  milliseconds_now += milliseconds;
  /* What is dispatched may ask the X server for more events. */
  do
    gdk_display_sync (gdk_display_get_default ());
  while (g_main_context_iteration (NULL, FALSE));
}
