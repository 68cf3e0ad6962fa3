#include "unreal/water/ui/wg-sim-clock.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 100
/* The slider of an animation starts with this many rounds of it. */
#define ROUNDS 4

struct _WgSimClock
{
  GObject parent_instance;
  WgClock *clock;
  WgComparer *comparer;
  gboolean has_length;
  guint poll;
};

G_DEFINE_FINAL_TYPE (WgSimClock, wg_sim_clock, G_TYPE_OBJECT)

static WgPlayback *
get_playback (WgSimClock *self)
{
  return wg_comparer_get_playback (self->comparer);
}

static gboolean
is_seeking (WgSimClock *self)
{
  return wg_playback_is_busy (get_playback (self)) && !wg_clock_is_playing (self->clock);
}

static gboolean
poll_progress (gpointer data)
{
  WgSimClock *self = data;

  wg_clock_set_progress (self->clock,
                         is_seeking (self) ? wg_playback_get_progress (get_playback (self)) : 0);
  if (is_seeking (self))
    return G_SOURCE_CONTINUE;
  self->poll = 0;
  return G_SOURCE_REMOVE;
}

static char *
describe (const WgPlaybackState *state)
{
  g_autofree char *schedule = wg_schedule_describe (&state->schedule);
  g_autofree char *rules = wg_fire_library_describe (&state->library, state->frame->state->engine);
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();

  g_strv_builder_add_many (sentences, rules, schedule, NULL);
  if (state->frame->sim->kind == WG_SIM_ANIMATION)
    g_strv_builder_add (
        sentences,
        _ ("The order of frames follows AnimNext, and is not verified against a running game."));
  if (state->first_step > 0)
    {
      g_autofree char *start = g_strdup_printf (
          _ ("The timeline starts from a saved state, at step %u."), state->first_step);

      g_strv_builder_add (sentences, start);
    }

  g_auto (GStrv) list = g_strv_builder_end (sentences);
  return g_strjoinv (" ", list);
}

/* In a comparison the slider spans the steps that were compared, so that their marks spread out. */
static guint
choose_length (WgSimClock *self, const WgSim *sim)
{
  const WgComparison *result = wg_comparer_get_result (self->comparer);

  if (result != NULL)
    return g_array_index (result->marks, WgStepMark, result->marks->len - 1).step;
  return sim->kind == WG_SIM_ANIMATION ? ROUNDS * sim->spec->film->len : WG_CLOCK_USUAL_LENGTH;
}

/* During a seek the clock is left alone, so that the slider stays where the user has put it. */
void
wg_sim_clock_update (WgSimClock *self)
{
  g_return_if_fail (WG_IS_SIM_CLOCK (self));

  if (self->comparer == NULL)
    return;

  const WgPlaybackState *state = wg_playback_get_state (get_playback (self));
  if (is_seeking (self) && self->poll == 0)
    self->poll = g_timeout_add (POLL_MILLISECONDS, poll_progress, self);
  if (state->frame == NULL || is_seeking (self))
    return;
  if (!self->has_length)
    wg_clock_set_length (self->clock, choose_length (self, state->frame->sim));
  self->has_length = TRUE;

  g_autofree char *note = describe (state);
  wg_clock_set_note (self->clock, note);
  wg_clock_set_step (self->clock, state->frame->step, state->first_step);
}

static void
show_marks (WgSimClock *self)
{
  const WgComparison *result = wg_comparer_get_result (self->comparer);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (WgClockMark));

  for (guint i = 0; result != NULL && i < result->marks->len; i++)
    {
      const WgStepMark *step = &g_array_index (result->marks, WgStepMark, i);
      WgClockMark mark = { step->step, step->outcome != WG_STEP_AGREES };

      g_array_append_val (marks, mark);
    }
  wg_clock_set_marks (self->clock, marks);
  self->has_length = FALSE;
  wg_sim_clock_update (self);
}

void
wg_sim_clock_set_comparer (WgSimClock *self, WgComparer *comparer)
{
  g_return_if_fail (WG_IS_SIM_CLOCK (self) && WG_IS_COMPARER (comparer));

  if (self->comparer != NULL)
    g_signal_handlers_disconnect_by_data (self->comparer, self);
  g_set_object (&self->comparer, comparer);
  g_signal_connect_object (comparer, "scanned", G_CALLBACK (show_marks), self, G_CONNECT_SWAPPED);
  show_marks (self);
}

static void
move (WgSimClock *self, WgSimRequestKind kind, double amount)
{
  wg_playback_ask (get_playback (self), (WgSimRequest){ kind, amount });
  if (kind != WG_SIM_REQUEST_ADVANCE)
    wg_sim_clock_update (self);
}

static void
on_advanced (WgSimClock *self, double seconds)
{
  move (self, WG_SIM_REQUEST_ADVANCE, seconds);
}

static void
on_stepped (WgSimClock *self, int steps)
{
  move (self, WG_SIM_REQUEST_STEP, steps);
}

static void
on_sought (WgSimClock *self, guint step)
{
  move (self, WG_SIM_REQUEST_SEEK, step);
}

WgSimClock *
wg_sim_clock_new (WgClock *clock)
{
  g_return_val_if_fail (WG_IS_CLOCK (clock), NULL);

  WgSimClock *self = g_object_new (WG_TYPE_SIM_CLOCK, NULL);

  self->clock = g_object_ref (clock);
  wg_clock_set_needed (clock, TRUE);
  g_object_connect (clock, "swapped-object-signal::advanced", on_advanced, self,
                    "swapped-object-signal::stepped", on_stepped, self,
                    "swapped-object-signal::sought", on_sought, self, NULL);
  return self;
}

static void
wg_sim_clock_dispose (GObject *object)
{
  WgSimClock *self = WG_SIM_CLOCK (object);

  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_object (&self->comparer);
  g_clear_object (&self->clock);
  G_OBJECT_CLASS (wg_sim_clock_parent_class)->dispose (object);
}

static void
wg_sim_clock_class_init (WgSimClockClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_sim_clock_dispose;
}

static void
wg_sim_clock_init (WgSimClock *self)
{
}
