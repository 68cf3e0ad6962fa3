/* Finding the stretches that two long sequences of numbers have in common, in their order. The work
 * is bounded by a multiple of their length, so the result is a good match but not always the best.
 */
#pragma once

#include <glib.h>

/* `count` items from `start[0]` on the old side go with as many from `start[1]` on the new. */
typedef struct
{
  gint64 start[2];
  gint64 count;
} WgRun;

/* Returns a new array of WgRun, rising on both sides. A run may have a few items in it that differ.
 * It is empty where nothing does better than pairing the items by position. The sequences are
 * borrowed, and shorter than 2^31. It stops early if the thread's job is cancelled. */
GArray *wg_match_sequences (guint32 *const items[2], const gint64 counts[2]);
/* Appends a run, or extends the last one if the new one carries it on within `reach` items. */
void wg_runs_append (GArray *runs, WgRun run, gint64 reach);
