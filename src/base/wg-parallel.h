/* Running many independent items on every core, and telling another thread how far that is. */
#pragma once

#include <gio/gio.h>

/* A job adds to these; a window or a terminal polls them. Both are read and written atomically. */
typedef struct
{
  int done;
  int total;
} WgProgress;

typedef void (*WgParallelFunc) (guint index, gpointer data);

/* Calls `func` for each index below `count`, in rising order of start, and returns when all are
 * done. Once `cancellable` is cancelled no further item starts. `progress` and `cancellable` may be
 * NULL. */
void wg_parallel_for (guint count,
                      WgParallelFunc func,
                      gpointer data,
                      WgProgress *progress,
                      GCancellable *cancellable);

/* These two add to the total and to what is done. `progress` may be NULL. */
void wg_progress_expect (WgProgress *progress, int count);
void wg_progress_advance (WgProgress *progress, int count);
double wg_progress_get_fraction (WgProgress *progress);
