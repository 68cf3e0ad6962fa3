/* The first byte at which two states or frames of a simulation part. */
#pragma once

#include "sim/wg-sim-frame.h"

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

/* "random", "drops", "field" or "pixels". */
const char *wg_state_part_get_name (WgStatePart part);

/* These say whether there is a difference, and if so fill in `found`, but for its step and path. */
gboolean wg_difference_find_in_state (WgDifference *found,
                                      const WgSimState *ours,
                                      const WgSimState *theirs);
gboolean wg_difference_find_in_picture (WgDifference *found,
                                        WgImage *ours,
                                        WgImage *theirs,
                                        gboolean in_colour);
guint wg_difference_count_texels (const WgImage *ours, const WgImage *theirs, gboolean in_colour);

char *wg_difference_describe (const WgDifference *found);
void wg_difference_free (WgDifference *difference);
