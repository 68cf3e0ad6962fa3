/* Takes chance out of a window test, so that a run can be repeated step for step.
 *
 * In lockstep the clock stands still, and jobs for workers wait in a list, until the test says
 * otherwise. File monitors report nothing. A program that links this wraps g_task_run_in_thread ()
 * and exports its symbols. */
#pragma once

#include <gtk/gtk.h>

void test_lockstep_start (void);

/* Runs one of the waiting jobs to its end, but leaves its result undelivered. FALSE if none waits.
 */
gboolean test_lockstep_run_job (GRand *rand);

/* Moves the clock on, and dispatches all that is then due. */
void test_lockstep_pass (guint milliseconds);
