/* A long job as the user sees it: a title, a progress bar and a way to stop it. The row takes
 * itself out of its box when the job ends, and stops the job if it is destroyed first. */
#pragma once

#include "base/wg-parallel.h"

#include <adwaita.h>

/* Like WgWork, with progress. */
typedef struct
{
  void (*run) (gpointer data, WgProgress *progress, GCancellable *cancellable);
  void (*done) (gpointer owner, gpointer data);
  void (*clear) (gpointer data);
} WgJob;

#define WG_TYPE_JOB_ROW (wg_job_row_get_type ())
G_DECLARE_FINAL_TYPE (WgJobRow, wg_job_row, WG, JOB_ROW, GtkBox)

/* Takes over DATA. OWNER must outlive BOX. */
void wg_job_row_start (
    GtkBox *box, const char *title, const WgJob *job, gpointer owner, gpointer data);
/* A row that only shows PROGRESS, and cancels STOP when asked. It belongs to BOX, and must be
 * dismissed before PROGRESS goes. */
WgJobRow *wg_job_row_watch (GtkBox *box,
                            const char *title,
                            WgProgress *progress,
                            GCancellable *stop);
void wg_job_row_dismiss (WgJobRow *self);
