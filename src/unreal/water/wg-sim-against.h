/* Stepping a timeline beside a folder of someone's own frames or states, to the first difference.
 */
#pragma once

#include "sim/wg-timeline.h"
#include "unreal/water/wg-sim-difference.h"

typedef struct
{
  guint n_files; /* that were compared, up to and with the one that differs */
  guint last_step;
  WgDifference *first; /* NULL if all agree */
} WgSimComparison;

/* Compares the timeline's first texture with `folder`'s <step>.json, .raw and .png files, and
 * leaves it at the last step compared. It fails if there is no such file or one cannot be read. */
WgSimComparison *wg_sim_compare_against (WgTimeline *timeline,
                                         const char *folder,
                                         WgProgress *progress,
                                         GCancellable *cancellable,
                                         GError **error);
void wg_sim_comparison_free (WgSimComparison *comparison);
/* The outcome in a sentence or two. */
char *wg_sim_comparison_describe (const WgSimComparison *comparison);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSimComparison, wg_sim_comparison_free)
