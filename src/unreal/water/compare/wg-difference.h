/* The first byte at which two states or pictures of a simulation part. */
#pragma once

#include "sim/wg-sim-frame.h"

/* These are in the order in which a step makes them, so that a cause is found before its effects.
 */
typedef enum
{
  WG_PART_RANDOM,
  WG_PART_DROPS, /* or sparks */
  WG_PART_FIELD, /* for an Ice, its position; for an animation, its frame */
  WG_PART_PIXELS,
} WgStatePart;

/* It is a plain value. */
typedef struct
{
  WgStatePart part;
  const char *member; /* of a STATE, such as "field", "parity" or "random_pos" */
  /* In "random" x is the byte. In "drops" and "slots" x is the byte and y the slot. In "field" they
   * count along a row that holds plane A and then B. They are WG_SIM_NONE for a single number. */
  int x;
  int y;
  double expected; /* ours */
  double actual;   /* theirs, or NAN for a colour that is not in our palette */
  guint count;     /* the bytes of that part that differ, or if none does, its single numbers */

  gboolean in_colour;  /* Colours were compared, not indices. */
  WgColour colours[2]; /* ours and theirs, if so */

  /* If `is_visible`, this is the texel of a stage that shows it. */
  gboolean is_visible;
  WgStage stage;
  int stage_x;
  int stage_y;
} WgDifference;

/* Returns "random", "drops", "field" or "pixels". */
const char *wg_state_part_get_name (WgStatePart part);

/* These say whether there is a difference, and if so fill in `found`. */
gboolean wg_difference_find_in_state (WgDifference *found,
                                      const WgSimState *ours,
                                      const WgSimState *theirs);
gboolean wg_difference_find_in_picture (WgDifference *found,
                                        const WgImage *ours,
                                        const WgImage *theirs,
                                        gboolean in_colour);

/* The two pictures must have one size, and must be indexed unless `in_colour`. */
guint wg_difference_count_texels (const WgImage *ours, const WgImage *theirs, gboolean in_colour);
/* Makes a picture that is bright where the two differ, and a dim copy of ours elsewhere. */
WgImage *wg_difference_new_mask (const WgImage *ours, const WgImage *theirs, gboolean in_colour);

/* Puts it in a sentence. `their_name` is that of a file or a build. */
char *wg_difference_describe (const WgDifference *found, guint step, const char *their_name);
