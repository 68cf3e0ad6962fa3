/* The least and greatest value in each column of a table, and the lumps that a column could be an
 * index into. It reads every row, so it is for a worker. */
#pragma once

#include "base/table/wg-table.h"
#include "base/wg-parallel.h"
#include "bsp/format/wg-bsp.h"

#define WG_RANGE_MAX_FITS 3

typedef struct
{
  WgDatum least; /* of kind none in a column without a finite number */
  WgDatum most;
  gint64 n_not_finite;
  /* The lumps that have more records than the greatest value, tightest first. */
  int n_fits;
  int fits[WG_RANGE_MAX_FITS];
  gint64 fit_counts[WG_RANGE_MAX_FITS];
} WgRange;

/* A WgRange for each column. A lump counts by its known layout, or else by a remembered one. */
GArray *wg_ranges_measure (const WgTable *table,
                           const WgBsp *bsp,
                           WgProgress *progress,
                           GCancellable *cancellable,
                           GError **error);
char *wg_range_format (const WgRange *range);
/* "NAME (count), ..."; empty if nothing fits. */
char *wg_range_format_fits (const WgRange *range, const WgBsp *bsp);
