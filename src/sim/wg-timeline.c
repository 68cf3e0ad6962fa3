/* Checkpoints come in two grains. Coarse ones cover all that has been visited, and thin out by half
 * whenever they outgrow their memory. Fine ones cover only the stretch just behind the current
 * step. Each step back also lays one fine checkpoint further behind, so that someone who holds the
 * key down never reaches a coarse gap that has to be crossed in one go. */
#include "sim/wg-timeline.h"

#include "base/wg-limits.h"

#define FIRST_COARSE_SPACING 256
#define FINE_PER_COARSE 16
/* How far behind the current step gaps are filled: beyond the reach of a history. */
#define LEAD 256
#define MOST_FINE_CHECKPOINTS 40
#define LEAST_COARSE_CHECKPOINTS 4
#define SAMPLES 1024

typedef struct
{
  guint step_after; /* the step + 1, so that zero is no sample */
  guint8 value;
} Sample;

typedef struct
{
  guint number; /* of edits made before it */
  WgSimEdit *edit;
} NumberedEdit;

struct _WgTimeline
{
  const WgKernels *kernels;
  WgSimState *loaded;
  WgSimState *origin; /* the first step, before its edits */
  WgSimState *now;
  WgSimTrace trace;
  WgSchedule schedule;

  GPtrArray *checkpoints; /* in order; each has had its step's edits; the first is the origin's */
  gsize checkpoint_budget;
  guint coarse_spacing;
  guint64 steps_run;

  GHashTable *edits; /* from a step to a GArray of its NumberedEdits, in order */
  guint n_edits;
  guint n_aside;

  WgStage watched_stage;
  int watched_x;
  int watched_y;
  Sample samples[SAMPLES];
};

static WgSimState *
get_checkpoint (const WgTimeline *timeline, guint index)
{
  return timeline->checkpoints->pdata[index];
}

/* The index of the last checkpoint that is not after STEP, or else of the first. */
static guint
find_checkpoint (const WgTimeline *timeline, guint step)
{
  guint low = 0, high = timeline->checkpoints->len;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      if (get_checkpoint (timeline, middle)->step <= step)
        low = middle;
      else
        high = middle;
    }
  return low;
}

static guint
get_fine_spacing (const WgTimeline *timeline)
{
  return timeline->coarse_spacing / FINE_PER_COARSE;
}

static gboolean
is_worth_keeping (const WgTimeline *timeline, guint step, guint focus)
{
  guint fine = get_fine_spacing (timeline);

  if (step % timeline->coarse_spacing == 0)
    return TRUE;
  return step % fine == 0 && step + LEAD + timeline->coarse_spacing >= focus &&
         step <= focus + 2 * fine;
}

static void
prune (WgTimeline *timeline, guint focus)
{
  for (guint i = timeline->checkpoints->len - 1; i > 0; i--)
    if (!is_worth_keeping (timeline, get_checkpoint (timeline, i)->step, focus))
      g_ptr_array_remove_index (timeline->checkpoints, i);
}

static void
keep (WgTimeline *timeline, const WgSimState *state, guint focus)
{
  if (!is_worth_keeping (timeline, state->step, focus))
    return;

  guint before = find_checkpoint (timeline, state->step);
  if (get_checkpoint (timeline, before)->step == state->step)
    return;
  g_ptr_array_insert (timeline->checkpoints, before + 1, wg_sim_state_copy (state));

  gssize room = timeline->checkpoint_budget / wg_sim_state_count_bytes (state);
  gssize n_coarse = (state->step - timeline->origin->step) / timeline->coarse_spacing;
  if (n_coarse > MAX (room - MOST_FINE_CHECKPOINTS, LEAST_COARSE_CHECKPOINTS))
    {
      timeline->coarse_spacing *= 2;
      prune (timeline, focus);
    }
}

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
replay_edits (const WgTimeline *timeline, WgSimState *state)
{
  GArray *edits = g_hash_table_lookup (timeline->edits, GUINT_TO_POINTER (state->step));

  for (guint i = 0; edits != NULL && i < edits->len; i++)
    if (g_array_index (edits, NumberedEdit, i).number >= timeline->n_aside)
      wg_sim_edit_apply (g_array_index (edits, NumberedEdit, i).edit, state);
}

static void
run_step (WgTimeline *timeline, WgSimState *state, WgSimTrace *trace)
{
  wg_sim_state_step (state, timeline->kernels, trace);
  replay_edits (timeline, state);
  take_sample (timeline, state);
  timeline->steps_run++;
}

/* Adds one fine checkpoint to the nearest gap behind the current step, if there is a gap. */
static gboolean
fill_gap (WgTimeline *timeline)
{
  guint now = timeline->now->step, fine = get_fine_spacing (timeline), end = now;

  for (int i = find_checkpoint (timeline, now); i >= 0 && end + LEAD > now; i--)
    {
      const WgSimState *start = get_checkpoint (timeline, i);

      if (end - start->step > fine)
        {
          g_autoptr (WgSimState) state = wg_sim_state_copy (start);

          do
            run_step (timeline, state, NULL);
          while (state->step % fine != 0);
          g_ptr_array_insert (timeline->checkpoints, i + 1, g_steal_pointer (&state));
          return TRUE;
        }
      end = start->step;
    }
  return FALSE;
}

/* The last step is always run afresh, since a checkpoint has no trace of how it came about. */
static gboolean
go_to (WgTimeline *timeline, guint step, WgProgress *progress, GCancellable *cancellable)
{
  const WgSimState *start =
      get_checkpoint (timeline, find_checkpoint (timeline, MAX (step, 1) - 1));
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
          prune (timeline, timeline->now->step);
          return FALSE;
        }
      run_step (timeline, state, state->step + 1 == step ? &trace : NULL);
      keep (timeline, state, step);
      wg_progress_advance (progress, 1);
    }

  wg_sim_state_free (timeline->now);
  wg_sim_trace_clear (&timeline->trace);
  timeline->now = g_steal_pointer (&state);
  timeline->trace = trace;
  prune (timeline, step);
  while (distance > 0 && !g_cancellable_is_cancelled (cancellable) && fill_gap (timeline))
    distance--;
  return TRUE;
}

gboolean
wg_timeline_seek (WgTimeline *timeline, guint step, WgProgress *progress, GCancellable *cancellable)
{
  step = CLAMP (step, timeline->origin->step, WG_MAX_SIM_STEP);
  return step == timeline->now->step || go_to (timeline, step, progress, cancellable);
}

guint
wg_timeline_advance (WgTimeline *timeline, double seconds)
{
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
  g_ptr_array_set_size (timeline->checkpoints, 0);
  forget_samples (timeline, 0);

  timeline->now = wg_sim_state_copy (timeline->origin);
  replay_edits (timeline, timeline->now);
  g_ptr_array_add (timeline->checkpoints, wg_sim_state_copy (timeline->now));
  timeline->coarse_spacing = FIRST_COARSE_SPACING;
}

void
wg_timeline_set_edits_aside (WgTimeline *timeline,
                             guint count,
                             WgProgress *progress,
                             GCancellable *cancellable)
{
  g_return_if_fail (count <= timeline->n_edits);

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
  return timeline->n_aside;
}

void
wg_timeline_start_from (WgTimeline *timeline, WgSimState *state)
{
  g_clear_pointer (&timeline->origin, wg_sim_state_free);
  g_hash_table_remove_all (timeline->edits);
  timeline->origin = state;
  timeline->n_edits = timeline->n_aside = 0;
  start_again (timeline);
  wg_schedule_init (&timeline->schedule, state->textures[timeline->trace.texture]->spec);
}

void
wg_timeline_reset (WgTimeline *timeline)
{
  wg_timeline_start_from (timeline, wg_sim_state_copy (timeline->loaded));
}

WgTimeline *
wg_timeline_new (WgSimSpec *const *specs, guint n_specs, guint n_roots, GError **error)
{
  WgSimState *loaded = wg_sim_state_new (specs, n_specs, n_roots, error);

  if (loaded == NULL)
    return NULL;

  WgTimeline *timeline = g_new0 (WgTimeline, 1);
  timeline->kernels = wg_kernels_get_best ();
  timeline->loaded = loaded;
  timeline->checkpoint_budget = WG_CHECKPOINT_BYTES;
  timeline->checkpoints = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_sim_state_free);
  timeline->edits = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  wg_timeline_reset (timeline);
  return timeline;
}

void
wg_timeline_free (WgTimeline *timeline)
{
  wg_sim_state_free (timeline->loaded);
  wg_sim_state_free (timeline->origin);
  wg_sim_state_free (timeline->now);
  wg_sim_trace_clear (&timeline->trace);
  g_ptr_array_unref (timeline->checkpoints);
  g_hash_table_unref (timeline->edits);
  g_free (timeline);
}

void
wg_timeline_set_kernels (WgTimeline *timeline, const WgKernels *kernels)
{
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
  wg_schedule_init (&timeline->schedule, timeline->now->textures[texture]->spec);
  forget_samples (timeline, 0);
  go_to (timeline, timeline->now->step, NULL, NULL);
}

static void
numbered_edit_clear (gpointer data)
{
  wg_sim_edit_free (((NumberedEdit *) data)->edit);
}

void
wg_timeline_edit (WgTimeline *timeline, const WgSimEdit *edit)
{
  guint step = timeline->now->step;
  GArray *edits = g_hash_table_lookup (timeline->edits, GUINT_TO_POINTER (step));
  WgSimEdit *copy = wg_sim_edit_copy (edit);

  if (edits == NULL)
    {
      edits = g_array_new (FALSE, FALSE, sizeof (NumberedEdit));
      g_array_set_clear_func (edits, numbered_edit_clear);
      g_hash_table_insert (timeline->edits, GUINT_TO_POINTER (step), edits);
    }
  if (copy->kind == WG_EDIT_ADD)
    copy->id = WG_FIRST_ADDED_ID + timeline->n_edits;
  g_array_append_vals (edits, (&(NumberedEdit){ timeline->n_edits, copy }), 1);
  timeline->n_edits++;
  wg_sim_edit_apply (copy, timeline->now);

  guint last = find_checkpoint (timeline, step);
  g_ptr_array_set_size (timeline->checkpoints, last + 1);
  if (get_checkpoint (timeline, last)->step == step)
    wg_sim_edit_apply (copy, get_checkpoint (timeline, last));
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
            state = wg_sim_state_copy (get_checkpoint (timeline, find_checkpoint (timeline, step)));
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
  return wg_sim_frame_new (timeline->now, &timeline->trace);
}

const WgSimState *
wg_timeline_get_state (const WgTimeline *timeline)
{
  return timeline->now;
}

const WgSchedule *
wg_timeline_get_schedule (const WgTimeline *timeline)
{
  return &timeline->schedule;
}

guint
wg_timeline_get_step (const WgTimeline *timeline)
{
  return timeline->now->step;
}

guint
wg_timeline_get_first_step (const WgTimeline *timeline)
{
  return timeline->origin->step;
}

guint
wg_timeline_count_edits (const WgTimeline *timeline)
{
  return timeline->n_edits;
}

guint64
wg_timeline_count_steps_run (const WgTimeline *timeline)
{
  return timeline->steps_run;
}

gsize
wg_timeline_count_checkpoint_bytes (const WgTimeline *timeline)
{
  return timeline->checkpoints->len * wg_sim_state_count_bytes (timeline->now);
}
