/* What can become of a lump, a record or an entity from one map to another. In every pair of things
 * in a comparison, the old map's comes first. */
#pragma once

#include "base/table/wg-table.h"

typedef enum
{
  WG_CHANGE_ADDED,
  WG_CHANGE_REMOVED,
  WG_CHANGE_CHANGED,
  WG_CHANGE_UNREADABLE,
} WgChange;

/* One value that differs, or one row that only one side has. Everything is borrowed. */
typedef struct
{
  WgChange change;
  gint64 rows[2];     /* WG_NO_ROW on the side that lacks it */
  const char *column; /* or a key; NULL for a whole row, whose value is then all of it as text */
  WgDatum values[2];
  const char *names[2]; /* what the values stand for, if they are indices that have names */
} WgCellChange;

/* Returns whether to go on. */
typedef gboolean (*WgCellChangeFunc) (const WgCellChange *change, gpointer data);

/* Returns it in English, as scripts see it. _() translates it. */
const char *wg_change_get_name (WgChange change);
/* Returns one side's value as new text, with its name if it has one. */
char *wg_cell_change_format (const WgCellChange *change, int side);
