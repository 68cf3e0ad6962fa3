#include "sim/wg-schedule.h"

#include "sim/wg-precision.h"

#include <glib/gi18n.h>
#include <math.h>

/* An ordinary step of an Ice stands for 1/120 s. */
#define REAL_TIME_STEPS (120 / WG_UPDATES_PER_SECOND)
/* After a longer stall, playing goes on from where it was. */
#define LONGEST_PLAY 10.0

void
wg_schedule_init (WgSchedule *schedule, const WgSim *sim)
{
  g_return_if_fail (schedule != NULL && sim != NULL);

  const double *values = sim->spec->properties;
  gboolean real_time = sim->kind == WG_SIM_ICE && values[WG_SIM_TIME_METHOD] != 0;

  *schedule = (WgSchedule){
    .engine = sim->engine,
    .prime_count = values[WG_SIM_PRIME_COUNT],
    .min_frame_rate = values[WG_SIM_MIN_FRAME_RATE],
    .max_frame_rate = values[WG_SIM_MAX_FRAME_RATE],
    .real_time = real_time,
  };
}

static double
get_period (const WgEngineRules *rules, float rate)
{
  return wg_to_single_if (rules->rounds_periods, 1.0 / fminf (fmaxf (rate, 0.1f), 100));
}

static gboolean
has_no_rates (const WgSchedule *schedule)
{
  return schedule->max_frame_rate == 0 && schedule->min_frame_rate == 0;
}

/* The accumulator holds the time of the last step, and a step is due in each new 60th of a second.
 */
static gboolean
is_new_tick (WgSchedule *schedule, double wall_clock)
{
  double now = fmod (wall_clock, 100);

  if (rint (60 * now) == rint (60 * (double) schedule->accumulator))
    return FALSE;
  schedule->accumulator = now;
  return TRUE;
}

static gboolean
is_step_due (WgSchedule *schedule, float dt, double wall_clock)
{
  const WgEngineRules *rules = wg_engine_get_rules (schedule->engine);

  if (rules->limits_rate && has_no_rates (schedule))
    return is_new_tick (schedule, wall_clock);
  if (!rules->limits_rate && schedule->max_frame_rate == 0)
    return TRUE;

  double longest = get_period (rules, schedule->min_frame_rate);
  double waited = wg_to_single_if (rules->limits_rate, (double) schedule->accumulator + dt);

  if (waited < get_period (rules, schedule->max_frame_rate))
    {
      schedule->accumulator = waited;
      return FALSE;
    }
  schedule->accumulator = waited < longest ? 0 : fmin (wg_to_single (waited) - longest, longest);
  return TRUE;
}

guint
wg_schedule_update (WgSchedule *schedule, float dt, double wall_clock)
{
  g_return_val_if_fail (schedule != NULL, 0);

  guint steps = 0;

  if (schedule->real_time)
    return 1;
  if (!schedule->primed)
    steps = schedule->still ? wg_schedule_get_still_step (schedule) : schedule->prime_count;
  schedule->primed = TRUE;
  if (is_step_due (schedule, dt, wall_clock) && !schedule->still)
    steps++;
  return steps;
}

guint
wg_schedule_play (WgSchedule *schedule, double seconds)
{
  g_return_val_if_fail (schedule != NULL, 0);

  /* Rounding to the nearest update keeps a jittery 60 Hz clock at one update a frame. */
  double owed = schedule->unplayed + fmin (fmax (seconds, 0), LONGEST_PLAY);
  long updates = MAX (lrint (owed * WG_UPDATES_PER_SECOND), 0);
  guint steps = 0;

  schedule->unplayed = owed - (double) updates / WG_UPDATES_PER_SECOND;
  for (long i = 0; i < updates; i++)
    steps += wg_schedule_update (schedule, 1.0f / WG_UPDATES_PER_SECOND,
                                 (double) ++schedule->n_played / WG_UPDATES_PER_SECOND);
  return schedule->real_time ? steps * REAL_TIME_STEPS : steps;
}

guint
wg_schedule_get_still_step (const WgSchedule *schedule)
{
  g_return_val_if_fail (schedule != NULL, 0);

  return MAX (schedule->prime_count, WG_STILL_STEPS);
}

double
wg_schedule_get_steps_per_second (const WgSchedule *schedule)
{
  g_return_val_if_fail (schedule != NULL, 0);

  const int seconds = 120;
  WgSchedule trial = *schedule;
  guint steps = 0;

  trial.primed = TRUE;
  trial.accumulator = 0;
  trial.n_played = 0;
  trial.unplayed = 0;
  for (int i = 0; i < seconds; i++)
    steps += wg_schedule_play (&trial, 1);
  return (double) steps / seconds;
}

char *
wg_schedule_describe (const WgSchedule *schedule)
{
  g_return_val_if_fail (schedule != NULL, NULL);

  gboolean limits_rate = wg_engine_get_rules (schedule->engine)->limits_rate;
  g_autofree char *priming = NULL;
  g_autofree char *pace = NULL;

  if (schedule->real_time)
    return g_strdup (_ ("This Ice follows the clock (RealTimeScroll) and is not primed. Here it "
                        "plays as 120 equal steps a second, which is the same pace."));

  if (schedule->prime_count == 0)
    priming = g_strdup (_ ("No priming."));
  else
    priming = g_strdup_printf (ngettext ("PrimeCount runs %u step before the first frame.",
                                         "PrimeCount runs %u steps before the first frame.",
                                         schedule->prime_count),
                               schedule->prime_count);
  if (limits_rate && has_no_rates (schedule))
    pace = g_strdup (_ ("Without frame rates this build steps once for each frame it draws, but at "
                        "most 60 times a second."));
  else if (!limits_rate && schedule->max_frame_rate == 0)
    pace = g_strdup_printf (_ ("Without a MaxFrameRate the engine steps once for each frame it "
                               "draws; here that is %d steps a second."),
                            WG_UPDATES_PER_SECOND);
  else
    pace = g_strdup_printf (_ ("MaxFrameRate %g and MinFrameRate %g give %.3g steps a second in a "
                               "game that draws %d frames a second."),
                            schedule->max_frame_rate, schedule->min_frame_rate,
                            wg_schedule_get_steps_per_second (schedule), WG_UPDATES_PER_SECOND);
  return g_strjoin (" ", priming, pace, NULL);
}
