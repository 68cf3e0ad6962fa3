/* What differs between the rows of two tables, once they are aligned. It holds a reference on each
 * table, and never changes. Whatever reads the tables may block. */
#pragma once

#include "base/table/wg-rows.h"
#include "bsp/diff/wg-change.h"
#include "bsp/diff/wg-match.h"

typedef struct
{
  char *name;
  gint64 n_changed; /* among the rows that both have; -1 if only one table has the column */
} WgColumnChange;

typedef struct
{
  WgTable *tables[2];
  GArray *runs;    /* WgRun: the rows that have partners */
  WgRows *changed; /* the old rows that differ from their partners */
  gint64 n_added;
  gint64 n_removed;
  GArray *columns;     /* WgColumnChange */
  gboolean is_aligned; /* FALSE if there were too many rows, which were paired by position */
  gboolean is_alike;   /* both are records of one layout */

  /*< private >*/
  int *partners; /* for each old column, the new one of its name, or -1 */
} WgRecordDiff;

WgRecordDiff *wg_record_diff_run (WgTable *old, WgTable *new, GError **error);
void wg_record_diff_free (WgRecordDiff *diff);

/* Returns the row on the other side that goes with `row` on `side`, or WG_NO_ROW. Neither this nor
 * the next function reads anything. */
gint64 wg_record_diff_find_partner (const WgRecordDiff *diff, int side, gint64 row);
/* Returns whether the row was added, removed or changed, and sets `change` to which. */
gboolean wg_record_diff_get_change (const WgRecordDiff *diff,
                                    int side,
                                    gint64 row,
                                    WgChange *change);

/* Calls `func` for each value that differs and each row without a partner, in the rows' order. */
gboolean wg_record_diff_visit (const WgRecordDiff *diff,
                               WgCellChangeFunc func,
                               gpointer data,
                               GError **error);
/* The same for every value of two rows, changed or not. Either may be WG_NO_ROW. */
gboolean wg_record_diff_visit_row (const WgRecordDiff *diff,
                                   const gint64 rows[2],
                                   WgCellChangeFunc func,
                                   gpointer data,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgRecordDiff, wg_record_diff_free)
