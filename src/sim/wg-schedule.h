/* When a texture steps: the engine's rule for procedural textures and animations alike. A schedule
 * is a plain value that counts steps and runs none, so a window may keep its own. */
#pragma once

#include "sim/wg-sim.h"

/* Playing imitates a game that draws this many frames a second. */
#define WG_UPDATES_PER_SECOND 60
/* The least priming under the NoFractalAnim option, which is also what a thumbnail shows. */
#define WG_STILL_STEPS 48

typedef struct
{
  WgEngine engine;
  guint prime_count;
  float min_frame_rate;
  float max_frame_rate;
  gboolean real_time; /* an Ice that follows the clock */
  gboolean still;     /* the player's NoFractalAnim option */

  gboolean primed;
  float accumulator;
  guint64 n_played; /* updates, which make the wall clock of playing */
  double unplayed;  /* seconds that do not yet make a whole update */
} WgSchedule;

void wg_schedule_init (WgSchedule *schedule, const WgSim *sim);

/* Makes one update of the engine, `dt` seconds after the last and at `wall_clock` seconds. Returns
 * how many steps it runs. */
guint wg_schedule_update (WgSchedule *schedule, float dt, double wall_clock);
/* Returns the steps of as many updates as fit in `seconds`, whatever the rate of the real display.
 */
guint wg_schedule_play (WgSchedule *schedule, double seconds);

/* The step that stands for a procedural texture in a still picture. */
guint wg_schedule_get_still_step (const WgSchedule *schedule);
/* The mean pace of wg_schedule_play (). */
double wg_schedule_get_steps_per_second (const WgSchedule *schedule);
/* A sentence or two on priming and pace. */
char *wg_schedule_describe (const WgSchedule *schedule);
