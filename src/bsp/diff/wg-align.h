/* Pairing the rows of an old table with those of a new one, so that a row that was put in or taken
 * out does not make all the later ones look changed. Equal rows pair off first, and between them
 * the rows that are most alike. It needs 4 bytes for each row from the first difference to the
 * last. */
#pragma once

#include "bsp/diff/wg-match.h"

/* Everything is borrowed. */
typedef struct
{
  gint64 counts[2];
  /* Returns `width` bytes that stand for a row, which last until its side is next read. */
  const guint8 *(*read) (gpointer data, int side, gint64 row, GError **error);
  gpointer data;
  gsize width;
} WgAlignInput;

/* Returns a new array of WgRun, rising on both sides. A row that is in no run has no partner.
 * `is_aligned` becomes FALSE where there were too many rows, which then pair off by position. */
GArray *wg_align_rows (const WgAlignInput *input, gboolean *is_aligned, GError **error);
