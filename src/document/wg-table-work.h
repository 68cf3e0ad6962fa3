/* What is done to a table on a worker. DONE is called as in WgWork, and borrows what it is given.
 */
#pragma once

#include "document/wg-work.h"
#include "formats/bsp/wg-bsp.h"
#include "formats/bsp/wg-table.h"

typedef void (*WgTableDoneFunc) (gpointer owner, GArray *result, const GError *error);

/* The result is that of wg_ranges_measure (). */
void wg_table_work_measure (
    WgTable *table, WgBsp *bsp, gpointer owner, GCancellable **slot, WgTableDoneFunc done);
/* The result is that of wg_table_search (). */
void wg_table_work_search (
    WgTable *table, const char *query, gpointer owner, GCancellable **slot, WgTableDoneFunc done);
/* As wg_guesses_remember (). It has no result, and cannot be cancelled. */
void wg_table_work_remember (WgBsp *bsp,
                             const WgLump *lump,
                             WgRecordLayout *layout,
                             guint64 skip,
                             gpointer owner,
                             WgTableDoneFunc done);
