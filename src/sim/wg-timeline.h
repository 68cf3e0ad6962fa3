/* The steps of some textures that share a random table, any of which can be visited: checkpoints
 * are kept in bounded memory and edits are replayed. One thread at a time may use a timeline; the
 * frames that it gives out are free of it. */
#pragma once

#include "base/wg-parallel.h"
#include "sim/wg-schedule.h"
#include "sim/wg-sim-edit.h"
#include "sim/wg-sim-frame.h"

#define WG_HISTORY_STEPS 200

typedef struct _WgTimeline WgTimeline;

/* See wg_sim_state_new (). It starts at step 0 with seed 1, and shows the first texture. */
WgTimeline *wg_timeline_new (
    WgSimSpec *const *specs, guint n_specs, guint n_roots, WgEngine engine, GError **error);
/* Makes a timeline with the same start and the same edits, which follows the rules of `engine`. It
 * is at its first step. */
WgTimeline *wg_timeline_copy (const WgTimeline *timeline, WgEngine engine);
void wg_timeline_free (WgTimeline *timeline);
/* The fastest that the processor has are used unless this is called. */
void wg_timeline_set_kernels (WgTimeline *timeline, const WgKernels *kernels);
/* Keeps its checkpoints in a share of the usual memory, as one of `n_timelines` that run together.
 */
void wg_timeline_share_memory (WgTimeline *timeline, guint n_timelines);
/* Which texture frames, histories and the schedule are about. */
void wg_timeline_show (WgTimeline *timeline, guint texture);

guint wg_timeline_get_step (const WgTimeline *timeline);
/* 0, unless it was started from a saved state. */
guint wg_timeline_get_first_step (const WgTimeline *timeline);
/* Valid until the timeline next changes. */
const WgSimState *wg_timeline_get_state (const WgTimeline *timeline);
WgSimFrame *wg_timeline_dup_frame (const WgTimeline *timeline);
const WgSchedule *wg_timeline_get_schedule (const WgTimeline *timeline);

/* `step` is kept from the first step to WG_MAX_SIM_STEP. If it is cancelled it returns FALSE and
 * stays where it was, but what it worked out speeds up the next try. The last two may be NULL. */
gboolean wg_timeline_seek (WgTimeline *timeline,
                           guint step,
                           WgProgress *progress,
                           GCancellable *cancellable);
/* Plays for `seconds` by the shown texture's schedule, priming first if it is at step 0. Returns
 * the number of steps that made. */
guint wg_timeline_advance (WgTimeline *timeline, double seconds);

/* Records a copy of `edit` after the current step and applies it. The result shows it from
 * the next step on. Edits that were made at later steps stay. */
void wg_timeline_edit (WgTimeline *timeline, const WgSimEdit *edit);
guint wg_timeline_count_edits (const WgTimeline *timeline);
/* The first `count` edits, in the order in which they were made, are kept but no longer replayed.
 * With 0 they all hold again. The current step is worked out anew; if that is cancelled, the
 * timeline is left at its first step. The last two may be NULL. */
void wg_timeline_set_edits_aside (WgTimeline *timeline,
                                  guint count,
                                  WgProgress *progress,
                                  GCancellable *cancellable);
guint wg_timeline_count_edits_aside (const WgTimeline *timeline);
/* Forgets the edits and begins at `state`, a changed copy of this timeline's, whose build it
 * follows from then on. Takes ownership of `state`. */
void wg_timeline_start_from (WgTimeline *timeline, WgSimState *state);
/* Back to step 0 as it was loaded, without edits. */
void wg_timeline_reset (WgTimeline *timeline);

/* One cell of a plane, or for any other stage one pixel of the result, over the steps up to the
 * current one, oldest first. Returns how many there are. Asking again for the same cell costs
 * next to nothing; another cell costs about WG_HISTORY_STEPS steps. */
guint wg_timeline_get_history (
    WgTimeline *timeline, WgStage stage, int x, int y, guint8 values[WG_HISTORY_STEPS]);

/* What it has cost so far. */
guint64 wg_timeline_count_steps_run (const WgTimeline *timeline);
gsize wg_timeline_count_checkpoint_bytes (const WgTimeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTimeline, wg_timeline_free)
