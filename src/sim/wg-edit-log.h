/* The edits that were made to a timeline, numbered in the order of their making and found by their
 * step. A log owns copies of them. */
#pragma once

#include "sim/wg-sim-edit.h"

typedef struct _WgEditLog WgEditLog;

WgEditLog *wg_edit_log_new (void);
WgEditLog *wg_edit_log_copy (const WgEditLog *log);
void wg_edit_log_free (WgEditLog *log);
guint wg_edit_log_count (const WgEditLog *log);

/* Returns the log's own copy. One that adds a drop or a spark has been given its id. */
const WgSimEdit *wg_edit_log_add (WgEditLog *log, guint step, const WgSimEdit *edit);
/* Applies the edits of the state's step, except any among the first `n_skipped` of the log. */
void wg_edit_log_replay (const WgEditLog *log, guint n_skipped, WgSimState *state);
