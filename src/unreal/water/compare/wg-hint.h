/* The usual mistakes in a dump, which are tried before a byte is blamed: files that are numbered
 * from another step, rows that are upside down, and another build's rules. */
#pragma once

#include "unreal/water/compare/wg-comparison.h"

/* It is a plain value. */
typedef struct
{
  /* These are the settings under which the dump agrees best, and which of them are new. */
  WgDumpReading reading;
  WgEngine engine;
  gboolean changes_offset;
  gboolean changes_flip;
  gboolean changes_engine;
  guint equal_engines; /* a bit for each other build that agrees as far */

  gboolean explains_all;
  guint n_agreeing;   /* steps in a row, from the first */
  guint next_failing; /* the step after those, unless it explains all */
} WgHint;

/* `comparison` is that of `timeline` with `dump` under `reading`, and must have found a difference.
 * Returns TRUE, and fills in `hint`, if other settings make all of the dump agree, or much more of
 * it. */
gboolean wg_hint_find (WgHint *hint,
                       const WgTimeline *timeline,
                       WgDump *dump,
                       WgDumpReading reading,
                       const WgComparison *comparison,
                       GCancellable *cancellable);
guint wg_hint_count_changes (const WgHint *hint);
char *wg_hint_describe (const WgHint *hint);
