#include "sim/wg-timeline.h"

#include "base/wg-limits.h"
#include "sim/wg-checkpoints.h"
#include "sim/wg-edit-log.h"

#define SAMPLES 1024

typedef struct
{
  guint step_after; /* the step + 1, so that zero is no sample */
  guint8 value;
} Sample;

struct _WgTimeline
{
  const WgKernels *kernels;
  WgSimState *loaded;
  WgSimState *origin; /* the first step, before its edits */
  WgSimState *now;
  WgSimTrace trace;
  WgSchedule schedule;

  WgCheckpoints *checkpoints; /* Each has had its step's edits, and the first is the origin's. */
  gsize checkpoint_budget;
  guint64 steps_run;

  WgEditLog *edits;
  guint n_aside;

  WgStage watched_stage;
  int watched_x;
  int watched_y;
  Sample samples[SAMPLES];
};

static void
take_sample (WgTimeline *timeline, const WgSimState *state)
{
  const WgSim *sim = state->textures[timeline->trace.texture];

  timeline->samples[state->step % SAMPLES] = (Sample){
    state->step + 1,
    wg_stage_read_cell (timeline->watched_stage, sim, timeline->watched_x, timeline->watched_y),
  };
}

static void
run_step (WgTimeline *timeline, WgSimState *state, WgSimTrace *trace)
{
  wg_sim_state_step (state, timeline->kernels, trace);
  wg_edit_log_replay (timeline->edits, timeline->n_aside, state);
  take_sample (timeline, state);
  timeline->steps_run++;
}

/* Adds one fine checkpoint to the nearest gap behind the current step, if there is a gap. */
static gboolean
fill_gap (WgTimeline *timeline)
{
  guint end;
  const WgSimState *start =
      wg_checkpoints_find_gap (timeline->checkpoints, timeline->now->step, &end);

  if (start == NULL)
    return FALSE;

  g_autoptr (WgSimState) state = wg_sim_state_copy (start);
  while (state->step < end)
    run_step (timeline, state, NULL);
  wg_checkpoints_insert (timeline->checkpoints, g_steal_pointer (&state));
  return TRUE;
}

/* The last step is always run afresh, since a checkpoint has no trace of how it came about. */
static gboolean
go_to (WgTimeline *timeline, guint step, WgProgress *progress, GCancellable *cancellable)
{
  const WgSimState *start = wg_checkpoints_find (timeline->checkpoints, MAX (step, 1) - 1);
  WgSimTrace trace = { timeline->trace.texture };
  guint distance = MAX (step, timeline->now->step) - MIN (step, timeline->now->step);

  if (timeline->now->step < step && timeline->now->step > start->step)
    start = timeline->now;

  g_autoptr (WgSimState) state = wg_sim_state_copy (start);
  wg_progress_expect (progress, step - state->step);
  while (state->step < step)
    {
      if (g_cancellable_is_cancelled (cancellable))
        {
          wg_checkpoints_prune (timeline->checkpoints, timeline->now->step);
          return FALSE;
        }
      run_step (timeline, state, state->step + 1 == step ? &trace : NULL);
      wg_checkpoints_offer (timeline->checkpoints, state, step, timeline->checkpoint_budget);
      wg_progress_advance (progress, 1);
    }

  wg_sim_state_free (timeline->now);
  wg_sim_trace_clear (&timeline->trace);
  timeline->now = g_steal_pointer (&state);
  timeline->trace = trace;
  wg_checkpoints_prune (timeline->checkpoints, step);
  while (distance > 0 && !g_cancellable_is_cancelled (cancellable) && fill_gap (timeline))
    distance--;
  return TRUE;
}

gboolean
wg_timeline_seek (WgTimeline *timeline, guint step, WgProgress *progress, GCancellable *cancellable)
{
  g_return_val_if_fail (timeline != NULL, FALSE);

  step = CLAMP (step, timeline->origin->step, WG_MAX_SIM_STEP);
  return step == timeline->now->step || go_to (timeline, step, progress, cancellable);
}

guint
wg_timeline_advance (WgTimeline *timeline, double seconds)
{
  g_return_val_if_fail (timeline != NULL, 0);

  guint from = timeline->now->step;
  WgSchedule *schedule = &timeline->schedule;

  schedule->primed = from > 0;
  wg_timeline_seek (timeline, from + wg_schedule_play (schedule, seconds), NULL, NULL);
  return timeline->now->step - from;
}

static void
forget_samples (WgTimeline *timeline, guint from_step)
{
  for (guint i = 0; i < SAMPLES; i++)
    if (timeline->samples[i].step_after > from_step)
      timeline->samples[i].step_after = 0;
}

/* Goes back to the first step, and forgets all that was worked out from it. */
static void
start_again (WgTimeline *timeline)
{
  g_clear_pointer (&timeline->now, wg_sim_state_free);
  wg_sim_trace_clear (&timeline->trace);
  g_clear_pointer (&timeline->checkpoints, wg_checkpoints_free);
  forget_samples (timeline, 0);

  timeline->now = wg_sim_state_copy (timeline->origin);
  wg_edit_log_replay (timeline->edits, timeline->n_aside, timeline->now);
  timeline->checkpoints = wg_checkpoints_new (timeline->now);
  wg_schedule_init (&timeline->schedule, timeline->now->textures[timeline->trace.texture]);
}

void
wg_timeline_set_edits_aside (WgTimeline *timeline,
                             guint count,
                             WgProgress *progress,
                             GCancellable *cancellable)
{
  g_return_if_fail (count <= wg_edit_log_count (timeline->edits));

  guint step = timeline->now->step;

  if (count == timeline->n_aside)
    return;
  timeline->n_aside = count;
  start_again (timeline);
  wg_timeline_seek (timeline, step, progress, cancellable);
}

guint
wg_timeline_count_edits_aside (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, 0);

  return timeline->n_aside;
}

void
wg_timeline_start_from (WgTimeline *timeline, WgSimState *state)
{
  g_return_if_fail (timeline != NULL);

  g_clear_pointer (&timeline->origin, wg_sim_state_free);
  wg_edit_log_free (timeline->edits);
  timeline->edits = wg_edit_log_new ();
  timeline->origin = state;
  wg_sim_state_set_engine (timeline->loaded, state->engine);
  timeline->n_aside = 0;
  start_again (timeline);
}

void
wg_timeline_reset (WgTimeline *timeline)
{
  g_return_if_fail (timeline != NULL);

  wg_timeline_start_from (timeline, wg_sim_state_copy (timeline->loaded));
}

/* Takes ownership of both. */
static WgTimeline *
timeline_alloc (WgSimState *loaded, WgEditLog *edits)
{
  WgTimeline *timeline = g_new0 (WgTimeline, 1);

  timeline->kernels = wg_kernels_get_best ();
  timeline->loaded = loaded;
  timeline->checkpoint_budget = WG_CHECKPOINT_BYTES;
  timeline->edits = edits;
  return timeline;
}

WgTimeline *
wg_timeline_new (
    WgSimSpec *const *specs, guint n_specs, guint n_roots, WgEngine engine, GError **error)
{
  WgSimState *loaded = wg_sim_state_new (specs, n_specs, n_roots, engine, error);

  if (loaded == NULL)
    return NULL;

  WgTimeline *timeline = timeline_alloc (loaded, wg_edit_log_new ());
  wg_timeline_reset (timeline);
  return timeline;
}

WgTimeline *
wg_timeline_copy (const WgTimeline *timeline, WgEngine engine)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  WgTimeline *copy =
      timeline_alloc (wg_sim_state_copy (timeline->loaded), wg_edit_log_copy (timeline->edits));

  copy->kernels = timeline->kernels;
  copy->checkpoint_budget = timeline->checkpoint_budget;
  copy->origin = wg_sim_state_copy (timeline->origin);
  copy->trace.texture = timeline->trace.texture;
  copy->n_aside = timeline->n_aside;
  wg_sim_state_set_engine (copy->loaded, engine);
  wg_sim_state_set_engine (copy->origin, engine);
  start_again (copy);
  return copy;
}

void
wg_timeline_free (WgTimeline *timeline)
{
  g_return_if_fail (timeline != NULL);

  wg_sim_state_free (timeline->loaded);
  wg_sim_state_free (timeline->origin);
  wg_sim_state_free (timeline->now);
  wg_sim_trace_clear (&timeline->trace);
  wg_checkpoints_free (timeline->checkpoints);
  wg_edit_log_free (timeline->edits);
  g_free (timeline);
}

void
wg_timeline_set_kernels (WgTimeline *timeline, const WgKernels *kernels)
{
  g_return_if_fail (timeline != NULL);

  timeline->kernels = kernels;
}

void
wg_timeline_share_memory (WgTimeline *timeline, guint n_timelines)
{
  g_return_if_fail (timeline != NULL && n_timelines > 0);

  timeline->checkpoint_budget = WG_CHECKPOINT_BYTES / n_timelines;
}

void
wg_timeline_show (WgTimeline *timeline, guint texture)
{
  g_return_if_fail (texture < timeline->now->n_textures);

  timeline->trace.texture = texture;
  wg_schedule_init (&timeline->schedule, timeline->now->textures[texture]);
  forget_samples (timeline, 0);
  go_to (timeline, timeline->now->step, NULL, NULL);
}

void
wg_timeline_edit (WgTimeline *timeline, const WgSimEdit *edit)
{
  g_return_if_fail (timeline != NULL);

  guint step = timeline->now->step;
  const WgSimEdit *copy = wg_edit_log_add (timeline->edits, step, edit);

  wg_sim_edit_apply (copy, timeline->now);

  WgSimState *last = wg_checkpoints_cut (timeline->checkpoints, step);
  if (last->step == step)
    wg_sim_edit_apply (copy, last);
  forget_samples (timeline, step);
  take_sample (timeline, timeline->now);
}

static gboolean
has_sample (const WgTimeline *timeline, guint step)
{
  return timeline->samples[step % SAMPLES].step_after == step + 1;
}

guint
wg_timeline_get_history (
    WgTimeline *timeline, WgStage stage, int x, int y, guint8 values[WG_HISTORY_STEPS])
{
  g_return_val_if_fail (timeline != NULL, 0);

  guint now = timeline->now->step;
  guint count = MIN (now - timeline->origin->step + 1, WG_HISTORY_STEPS);
  g_autoptr (WgSimState) state = NULL;

  if (stage != timeline->watched_stage || x != timeline->watched_x || y != timeline->watched_y)
    forget_samples (timeline, 0);
  timeline->watched_stage = stage;
  timeline->watched_x = x;
  timeline->watched_y = y;

  for (guint i = 0; i < count; i++)
    {
      guint step = now + 1 - count + i;

      if (!has_sample (timeline, step))
        {
          if (state == NULL)
            state = wg_sim_state_copy (wg_checkpoints_find (timeline->checkpoints, step));
          take_sample (timeline, state);
          while (state->step < step)
            run_step (timeline, state, NULL);
        }
      values[i] = timeline->samples[step % SAMPLES].value;
    }
  return count;
}

WgSimFrame *
wg_timeline_dup_frame (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  return wg_sim_frame_new (timeline->now, &timeline->trace);
}

const WgSimState *
wg_timeline_get_state (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  return timeline->now;
}

const WgSchedule *
wg_timeline_get_schedule (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  return &timeline->schedule;
}

guint
wg_timeline_get_step (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, 0);

  return timeline->now->step;
}

guint
wg_timeline_get_first_step (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, 0);

  return timeline->origin->step;
}

guint
wg_timeline_count_edits (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, 0);

  return wg_edit_log_count (timeline->edits);
}

guint64
wg_timeline_count_steps_run (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, 0);

  return timeline->steps_run;
}

gsize
wg_timeline_count_checkpoint_bytes (const WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, 0);

  return wg_checkpoints_count_bytes (timeline->checkpoints);
}
