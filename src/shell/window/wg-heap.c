#include "shell/window/wg-heap.h"

#include <gio/gio.h>
#include <malloc.h>

#define DELAY_SECONDS 2

static guint timeout;

static void
trim (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
  g_task_return_boolean (task, TRUE);
}

static gboolean
start_trimming (gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  timeout = 0;
  g_task_run_in_thread (task, trim);
  return G_SOURCE_REMOVE;
}

void
wg_heap_trim_soon (void)
{
  if (timeout == 0)
    timeout = g_timeout_add_seconds (DELAY_SECONDS, start_trimming, NULL);
}
