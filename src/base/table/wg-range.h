/* What a table's column holds at least and at most, and what it could be an index into. */
#pragma once

#include "base/table/wg-table.h"

#define WG_RANGE_MAX_FITS 3

/* Something that has more records than a column's greatest value. */
typedef struct
{
  char name[64];
  gint64 count;
} WgRangeFit;

typedef struct
{
  WgDatum least; /* of kind none in a column without a finite number */
  WgDatum most;
  gint64 n_not_finite;
  int n_fits;
  WgRangeFit fits[WG_RANGE_MAX_FITS]; /* the tightest first */
} WgRange;

/* Both return new text. */
char *wg_range_format (const WgRange *range);
/* "NAME (count), ..."; empty if nothing fits. */
char *wg_range_format_fits (const WgRange *range);
