/* Copies of a simulation's state at some of its steps, in bounded memory. They belong to the set.
 *
 * Coarse checkpoints cover all that has been visited, and thin out by half whenever they outgrow
 * their memory. Fine ones cover only the stretch just behind the `focus`, which is the current
 * step. Each step back should fill one gap further behind, so that someone who holds the key down
 * never reaches a coarse gap that has to be crossed in one go. */
#pragma once

#include "sim/wg-sim-state.h"

typedef struct _WgCheckpoints WgCheckpoints;

/* Copies `first`, and always keeps it. */
WgCheckpoints *wg_checkpoints_new (const WgSimState *first);
void wg_checkpoints_free (WgCheckpoints *checkpoints);
gsize wg_checkpoints_count_bytes (const WgCheckpoints *checkpoints);

/* Returns the last one that is not after `step`, or else the first. */
const WgSimState *wg_checkpoints_find (const WgCheckpoints *checkpoints, guint step);
/* Returns the one at the start of the nearest gap behind `focus`, or NULL if there is no gap. A
 * checkpoint at `end` would narrow that gap. */
const WgSimState *wg_checkpoints_find_gap (const WgCheckpoints *checkpoints,
                                           guint focus,
                                           guint *end);

/* Takes ownership of `state`, whose step must have no checkpoint yet. */
void wg_checkpoints_insert (WgCheckpoints *checkpoints, WgSimState *state);
/* Copies `state` if it is worth keeping. They should all fit in `budget` bytes. */
void wg_checkpoints_offer (WgCheckpoints *checkpoints,
                           const WgSimState *state,
                           guint focus,
                           gsize budget);
void wg_checkpoints_prune (WgCheckpoints *checkpoints, guint focus);
/* Forgets those after `step`, and returns the last that is left. */
WgSimState *wg_checkpoints_cut (WgCheckpoints *checkpoints, guint step);
