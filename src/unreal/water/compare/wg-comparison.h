/* Stepping a timeline beside a reference, to find the steps at which they differ. */
#pragma once

#include "unreal/water/compare/wg-reference.h"

typedef struct
{
  guint step;
  WgStepOutcome outcome;
  WgStatePart part; /* If the step differs, this and `count` are those of its difference. */
  guint count;
} WgStepMark;

/* It owns its members. */
typedef struct
{
  GArray *marks; /* of WgStepMark, one for each step that was compared, in order */
  guint n_files;
  guint n_differing;
  guint n_unreadable;
  WgStepCheck *first;            /* the first step that differs, or NULL */
  WgStepCheck *first_unreadable; /* or NULL */
} WgComparison;

/* Compares the steps of `timeline` up to `last_step`, and leaves it at the last that it compared.
 * Unless it is to `keep_going`, it stops at the first that does not agree. It returns NULL only if
 * it is cancelled. The last two may be NULL. */
WgComparison *wg_comparison_run (WgTimeline *timeline,
                                 WgReference *reference,
                                 guint last_step,
                                 gboolean keep_going,
                                 WgProgress *progress,
                                 GCancellable *cancellable);
void wg_comparison_free (WgComparison *comparison);

/* Returns the nearest step after `step`, or before it for a `direction` of -1, that differs or
 * cannot be read. It belongs to the comparison, and is NULL if there is none. */
const WgStepMark *wg_comparison_find_fault (const WgComparison *comparison,
                                            guint step,
                                            int direction);
/* Says in a sentence or two how many steps differ. */
char *wg_comparison_summarise (const WgComparison *comparison);
/* Says why nothing in `folder` was compared, and what to do. */
char *wg_comparison_describe_empty (const char *folder, guint first_step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgComparison, wg_comparison_free)
