/* What is done to a table on a worker. DONE is called as in WgJobType, and borrows what it is
 * given.
 */
#pragma once

#include "base/table/wg-table.h"
#include "base/wg-job.h"
#include "bsp/records/wg-guesses.h"

typedef void (*WgTableDoneFunc) (gpointer owner, GArray *result, const GError *error);
/* `stored` is what the file now has for the lump. */
typedef void (*WgRememberedFunc) (gpointer owner, const WgGuess *stored, const GError *error);

/* The result is that of wg_ranges_measure (). */
void wg_table_work_measure (
    WgTable *table, WgBsp *bsp, gpointer owner, GCancellable **slot, WgTableDoneFunc done);
/* The result is that of wg_table_search (). */
void wg_table_work_search (
    WgTable *table, const char *query, gpointer owner, GCancellable **slot, WgTableDoneFunc done);
/* As wg_guesses_remember (), on copies of `guess` and `seen`. It cannot be cancelled. */
void wg_table_work_remember (WgBsp *bsp,
                             const WgLump *lump,
                             const WgGuess *guess,
                             const WgGuess *seen,
                             gpointer owner,
                             WgRememberedFunc done);
