#include "bsp/records/wg-table-work.h"

#include "base/table/wg-strides.h"
#include "bsp/records/wg-ranges.h"

/* Each kind of job uses the members that it needs. */
typedef struct
{
  WgTableDoneFunc done;
  GArray *result;
  WgTable *table;
  WgRows *rows;
  WgBsp *bsp;
  WgLocation data; /* holds its source */
  guint stride;
  gboolean big_endian;
} Study;

static void
measure (gpointer data, WgJob *job)
{
  Study *study = data;

  study->result = wg_ranges_measure (study->table, study->rows, study->bsp, NULL, &job->error);
}

static void
guess_strides (gpointer data, WgJob *job)
{
  Study *study = data;

  study->result = wg_strides_rank (&study->data, study->stride, study->big_endian, &job->error);
}

static void
study_done (gpointer owner, gpointer data, const GError *error)
{
  ((Study *) data)->done (owner, ((Study *) data)->result, error);
}

static void
study_clear (gpointer data)
{
  Study *study = data;

  g_clear_pointer (&study->result, g_array_unref);
  g_clear_pointer (&study->table, wg_table_unref);
  g_clear_pointer (&study->rows, wg_rows_unref);
  g_clear_pointer (&study->bsp, wg_bsp_unref);
  g_clear_pointer (&study->data.source, wg_source_unref);
}

void
wg_table_work_measure (WgTable *table,
                       WgRows *rows,
                       WgBsp *bsp,
                       gpointer owner,
                       GCancellable **slot,
                       WgTableDoneFunc done)
{
  static const WgJobType type = { measure, study_done, study_clear };

  g_return_if_fail (table != NULL && bsp != NULL && done != NULL);

  Study study = { done, NULL, wg_table_ref (table), rows != NULL ? wg_rows_ref (rows) : NULL,
                  wg_bsp_ref (bsp) };
  wg_job_start (&type, owner, slot, g_memdup2 (&study, sizeof study));
}

void
wg_table_work_guess (const WgLocation *data,
                     guint stride,
                     gboolean big_endian,
                     gpointer owner,
                     GCancellable **slot,
                     WgTableDoneFunc done)
{
  static const WgJobType type = { guess_strides, study_done, study_clear };

  g_return_if_fail (data != NULL && data->source != NULL && done != NULL);

  Study study = { done, .data = { wg_source_ref (data->source), data->offset, data->size }, stride,
                  big_endian };
  wg_job_start (&type, owner, slot, g_memdup2 (&study, sizeof study));
}

typedef struct
{
  WgRememberedFunc done;
  WgBsp *bsp;
  const WgLump *lump;
  WgGuess guess, seen;
} Saving;

static void
saving_run (gpointer data, WgJob *job)
{
  Saving *saving = data;

  wg_guesses_remember (saving->bsp, saving->lump, &saving->guess, &saving->seen, &job->error);
}

static void
saving_done (gpointer owner, gpointer data, const GError *error)
{
  ((Saving *) data)->done (owner, &((Saving *) data)->seen, error);
}

static void
saving_clear (gpointer data)
{
  Saving *saving = data;

  wg_bsp_unref (saving->bsp);
  wg_guess_clear (&saving->guess);
  wg_guess_clear (&saving->seen);
}

void
wg_table_work_remember (WgBsp *bsp,
                        const WgLump *lump,
                        const WgGuess *guess,
                        const WgGuess *seen,
                        gpointer owner,
                        WgRememberedFunc done)
{
  static const WgJobType type = { saving_run, saving_done, saving_clear, .must_finish = TRUE };

  g_return_if_fail (bsp != NULL && lump != NULL && done != NULL);

  Saving saving = { done, wg_bsp_ref (bsp), lump, wg_guess_copy (guess), wg_guess_copy (seen) };
  wg_job_start (&type, owner, NULL, g_memdup2 (&saving, sizeof saving));
}
