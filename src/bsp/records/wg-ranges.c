#include "bsp/records/wg-ranges.h"

#include "bsp/records/wg-guesses.h"

#include <math.h>

#define ROWS_A_STEP 4096

static gboolean
is_less (const WgDatum *a, const WgDatum *b)
{
  return a->kind == WG_VALUE_FLOAT ? a->real < b->real
         : a->kind == WG_VALUE_INT ? a->integer < b->integer
                                   : a->natural < b->natural;
}

static void
widen (WgRange *range, const WgDatum *datum)
{
  if (datum->kind == WG_VALUE_FLOAT && !isfinite (datum->real))
    range->n_not_finite++;
  else if (range->least.kind == WG_VALUE_NONE)
    range->least = range->most = *datum;
  else if (is_less (datum, &range->least))
    range->least = *datum;
  else if (is_less (&range->most, datum))
    range->most = *datum;
}

static gint64
count_records (const WgBsp *bsp, const WgLump *lump)
{
  guint64 size = wg_lump_get_size (bsp, lump);
  gint64 known = wg_lump_count_records (bsp, lump);
  g_auto (WgGuess) guess =
      known < 0 && size > 0 ? wg_guesses_lookup (bsp, lump, NULL) : (WgGuess){ NULL };

  return guess.layout != NULL ? (gint64) ((size - MIN (size, guess.skip)) / guess.layout->stride)
                              : known;
}

/* -1 is the usual index of nothing. A column that never passes 0 would fit everything. */
static void
find_fits (WgRange *range, const gint64 *counts, const WgBsp *bsp)
{
  double most = wg_datum_get_number (&range->most);
  gboolean taken[WG_BSP_MAX_LUMPS] = { FALSE };

  if (range->least.kind == WG_VALUE_FLOAT || wg_datum_get_number (&range->least) < -1 || most < 1)
    return;
  while (range->n_fits < WG_RANGE_MAX_FITS)
    {
      int best = -1;

      for (int i = 0; i < bsp->n_lumps; i++)
        if (!taken[i] && counts[i] > most && (best < 0 || counts[i] < counts[best]))
          best = i;
      if (best < 0)
        return;
      taken[best] = TRUE;

      WgRangeFit *fit = &range->fits[range->n_fits++];
      g_strlcpy (fit->name, bsp->lumps[best].name, sizeof fit->name);
      fit->count = counts[best];
    }
}

GArray *
wg_ranges_measure (const WgTable *table,
                   const WgRows *rows,
                   const WgBsp *bsp,
                   WgProgress *progress,
                   GError **error)
{
  g_return_val_if_fail (table != NULL, NULL);

  g_autoptr (GArray) ranges =
      g_array_set_size (g_array_new (FALSE, TRUE, sizeof (WgRange)), table->columns->len);
  g_auto (WgRowWalk) walk = wg_row_walk_start (table, rows, 0, table->n_rows);
  gint64 counts[WG_BSP_MAX_LUMPS];

  wg_progress_expect (progress,
                      (rows != NULL ? wg_rows_count (rows) : table->n_rows) / ROWS_A_STEP);
  for (gint64 done = 1; wg_row_walk_next (&walk); done++)
    {
      for (guint i = 0; i < ranges->len; i++)
        if (wg_table_get_column (table, i)->kind != WG_VALUE_TEXT)
          {
            WgDatum datum = wg_cursor_get (&walk.cursor, i);

            if (datum.kind != WG_VALUE_NONE)
              widen (&g_array_index (ranges, WgRange, i), &datum);
          }
      if (done % ROWS_A_STEP == 0)
        wg_progress_advance (progress, 1);
    }
  if (!wg_row_walk_finish (&walk, error))
    return NULL;
  if (bsp == NULL || table->layout == NULL)
    return g_steal_pointer (&ranges);
  for (int i = 0; i < bsp->n_lumps; i++)
    counts[i] = count_records (bsp, &bsp->lumps[i]);
  for (guint i = 0; i < ranges->len; i++)
    find_fits (&g_array_index (ranges, WgRange, i), counts, bsp);
  return g_steal_pointer (&ranges);
}
