/* Guessing the types of a record's fields from the values that they would then have. */
#pragma once

#include <glib.h>

/* Returns a new layout in the notation of wg-record-layout.h, such as "3f 2H 4B". `records` is
 * borrowed, and has `count` records of `stride` bytes. */
char *wg_column_types_guess (const guint8 *records, guint count, guint stride, gboolean big_endian);
