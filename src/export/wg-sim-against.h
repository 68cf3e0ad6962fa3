/* Finding the first byte at which someone's own frames or states part from ours. */
#pragma once

#include "sim/wg-timeline.h"

/* In the order in which a step makes them, so that the cause is found before its effects. */
typedef enum
{
  WG_PART_RANDOM,
  WG_PART_DROPS, /* or sparks */
  WG_PART_FIELD, /* for an Ice, its position; for an animation, its frame */
  WG_PART_PIXELS,
} WgStatePart;

typedef struct
{
  guint step;
  char *path; /* of their file */
  WgStatePart part;
  const char *member; /* of a STATE: "field", "parity", "random_pos"… */
  /* In "random" x is the byte; in "drops" and "slots" x is the byte and y the slot; in "field" they
   * count along a row that holds plane A and then B. WG_SIM_NONE for a single number. */
  int x;
  int y;
  double expected;    /* ours */
  double actual;      /* theirs; NAN for a colour that is not in our palette */
  gboolean in_colour; /* colours were compared, not indices */

  /* For showing it. The images are NULL unless a plane or the picture differs. */
  WgStage stage;
  int stage_x;
  int stage_y;
  WgImage *ours;
  WgImage *theirs;
  WgImage *mask;     /* bright where the two differ, and a dim copy of ours elsewhere */
  guint n_differing; /* texels of those */
} WgDifference;

typedef struct
{
  guint n_files; /* that were compared, up to and with the one that differs */
  guint last_step;
  WgDifference *first; /* NULL if all agree */
} WgComparison;

/* "random", "drops", "field" or "pixels". */
const char *wg_state_part_get_name (WgStatePart part);

/* Compares the timeline's first texture with FOLDER's <step>.json, .raw and .png files, and leaves
 * it at the last step compared. It fails if there is no such file or one cannot be read. */
WgComparison *wg_sim_compare_against (WgTimeline *timeline,
                                      const char *folder,
                                      WgProgress *progress,
                                      GCancellable *cancellable,
                                      GError **error);
void wg_comparison_free (WgComparison *comparison);
/* The outcome in a sentence or two. */
char *wg_comparison_describe (const WgComparison *comparison);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgComparison, wg_comparison_free)
