/* What the pages have a worker do to a table. Each takes its own references. `done` is called as in
 * WgJobType, and borrows what it is given. */
#pragma once

#include "base/table/wg-rows.h"
#include "base/wg-job.h"
#include "bsp/records/wg-guesses.h"

typedef void (*WgTableDoneFunc) (gpointer owner, GArray *result, const GError *error);
/* `stored` is what the file now has for the lump. */
typedef void (*WgRememberedFunc) (gpointer owner, const WgGuess *stored, const GError *error);

/* The result is that of wg_ranges_measure (). `rows` may be NULL. */
void wg_table_work_measure (WgTable *table,
                            WgRows *rows,
                            WgBsp *bsp,
                            gpointer owner,
                            GCancellable **slot,
                            WgTableDoneFunc done);
/* The result is that of wg_strides_rank (). */
void wg_table_work_guess (const WgLocation *data,
                          guint stride,
                          gboolean big_endian,
                          gpointer owner,
                          GCancellable **slot,
                          WgTableDoneFunc done);
/* As wg_guesses_remember (), on copies of `guess` and `seen`. It cannot be cancelled. */
void wg_table_work_remember (WgBsp *bsp,
                             const WgLump *lump,
                             const WgGuess *guess,
                             const WgGuess *seen,
                             gpointer owner,
                             WgRememberedFunc done);
