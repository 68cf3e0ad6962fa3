#include "bsp/records/wg-table-work.h"

#include "bsp/records/wg-ranges.h"

typedef struct
{
  WgTableDoneFunc done;
  WgTable *table;
  WgBsp *bsp;
  char *query;
  const WgLump *lump;
  WgGuess guess, seen;
  WgRememberedFunc remembered;
  GArray *result;
} Task;

static void
task_run (gpointer data, WgJob *job)
{
  Task *task = data;

  if (task->lump != NULL)
    wg_guesses_remember (task->bsp, task->lump, &task->guess, &task->seen, &job->error);
  else if (task->query != NULL)
    task->result = wg_table_search (task->table, task->query, job->cancellable);
  else
    task->result = wg_ranges_measure (task->table, task->bsp, &(WgProgress){ 0 }, job->cancellable,
                                      &job->error);
}

static void
task_done (gpointer owner, gpointer data, const GError *error)
{
  Task *task = data;

  if (task->lump != NULL)
    task->remembered (owner, &task->seen, error);
  else
    task->done (owner, task->result, error);
}

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_clear_pointer (&task->table, wg_table_unref);
  g_clear_pointer (&task->bsp, wg_bsp_unref);
  wg_guess_clear (&task->guess);
  wg_guess_clear (&task->seen);
  g_clear_pointer (&task->result, g_array_unref);
  g_free (task->query);
}

static void
start (Task task, gpointer owner, GCancellable **slot)
{
  static const WgJobType type = { task_run, task_done, task_clear };

  wg_job_start (&type, owner, slot, g_memdup2 (&task, sizeof task));
}

void
wg_table_work_measure (
    WgTable *table, WgBsp *bsp, gpointer owner, GCancellable **slot, WgTableDoneFunc done)
{
  start ((Task){ done, wg_table_ref (table), wg_bsp_ref (bsp) }, owner, slot);
}

void
wg_table_work_search (
    WgTable *table, const char *query, gpointer owner, GCancellable **slot, WgTableDoneFunc done)
{
  start ((Task){ done, wg_table_ref (table), .query = g_strdup (query) }, owner, slot);
}

void
wg_table_work_remember (WgBsp *bsp,
                        const WgLump *lump,
                        const WgGuess *guess,
                        const WgGuess *seen,
                        gpointer owner,
                        WgRememberedFunc done)
{
  start ((Task){ .bsp = wg_bsp_ref (bsp),
                 .lump = lump,
                 .guess = wg_guess_copy (guess),
                 .seen = wg_guess_copy (seen),
                 .remembered = done },
         owner, NULL);
}
