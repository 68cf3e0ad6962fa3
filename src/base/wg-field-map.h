/* A node's fields in the order of their bytes, so that the hex pane can colour any line at once. */
#pragma once

#include "base/wg-field.h"

typedef struct
{
  const WgField *field; /* one with no children, or only bits */
  guint group;          /* which of the top fields it is in */
  guint position;       /* its number among all, to tell neighbours apart */
} WgFieldSpan;

/* An array of WgFieldSpan, which borrows from `root`. */
GArray *wg_field_map_new (const WgField *root);
const WgFieldSpan *wg_field_map_find (const GArray *map, const WgSource *source, guint64 offset);
