/* A long job as the user sees it: a title, a progress bar and a way to stop it. The row takes
 * itself out of its box when the job ends, and stops the job if it is destroyed first. */
#pragma once

#include "base/wg-job.h"

#include <adwaita.h>

#define WG_TYPE_JOB_ROW (wg_job_row_get_type ())
G_DECLARE_FINAL_TYPE (WgJobRow, wg_job_row, WG, JOB_ROW, GtkBox)

/* Starts a job as wg_job_start () does, with a row in `box` for as long as it runs. */
void wg_job_row_start (
    GtkBox *box, const char *title, const WgJobType *type, gpointer owner, gpointer data);
/* A row that only shows `progress`, and cancels `stop` when asked. It belongs to `box`, and must be
 * dismissed before `progress` goes. */
WgJobRow *wg_job_row_watch (GtkBox *box,
                            const char *title,
                            WgProgress *progress,
                            GCancellable *stop);
void wg_job_row_dismiss (WgJobRow *self);
