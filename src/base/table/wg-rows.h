/* Some of a table's rows, in an order. A set keeps the table's own order and takes a bit for each
 * row of the table. A sorted list takes four bytes for each row that it has. Either is counted, and
 * never changes once it is shared.
 *
 * A position counts the rows that are there, from 0. */
#pragma once

#include "base/table/wg-table.h"

typedef struct _WgRows WgRows;

/* Returns an empty set, for a table of `n_rows`. */
WgRows *wg_rows_new_set (gint64 n_rows);
/* Takes ownership of `rows`. */
WgRows *wg_rows_new_sorted (guint32 *rows, gint64 count);
WgRows *wg_rows_ref (WgRows *rows);
void wg_rows_unref (WgRows *rows);

/* This is for the maker of a set, who must add the rows in rising order. */
void wg_rows_add (WgRows *set, gint64 row);

gint64 wg_rows_count (const WgRows *rows);
gint64 wg_rows_get (const WgRows *rows, gint64 position);
/* Returns the position of `row`, or -1. A sorted list has to be searched from its start. */
gint64 wg_rows_find (const WgRows *rows, gint64 row);

/* Reads rows one after another. However they are sorted, it reads the file forwards, a batch at a
 * time. It lives on the stack, and borrows its table and rows. */
typedef struct
{
  WgCursor cursor;
  GError *error;

  /*< private >*/
  const WgRows *rows;
  gint64 position;
  gint64 end;
  guint8 *batch;
  gint64 batch_start;
  gint64 batch_end;
} WgRowWalk;

/* The walk has `count` positions from `first`, or as many as there are. `rows` is NULL for all. */
WgRowWalk wg_row_walk_start (const WgTable *table, const WgRows *rows, gint64 first, gint64 count);
/* Puts the cursor on the next row. Returns FALSE at the end, after a failure, or once the thread's
 * job is cancelled. */
gboolean wg_row_walk_next (WgRowWalk *walk);
/* Gives the walk's failure to `error`, if there was one. */
gboolean wg_row_walk_finish (WgRowWalk *walk, GError **error);
void wg_row_walk_clear (WgRowWalk *walk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgRows, wg_rows_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgRowWalk, wg_row_walk_clear)
