/* Joins a play clock to a simulation. It passes the clock's moves on to the playback, and tells the
 * clock of the step, the length, the comparison's marks, and whose rules and schedule these are. */
#pragma once

#include "shell/widgets/wg-clock.h"
#include "unreal/water/wg-comparer.h"

#define WG_TYPE_SIM_CLOCK (wg_sim_clock_get_type ())
G_DECLARE_FINAL_TYPE (WgSimClock, wg_sim_clock, WG, SIM_CLOCK, GObject)

/* It holds references to `clock` and to `comparer`, whose playback is the one that is moved. */
WgSimClock *wg_sim_clock_new (WgClock *clock);
void wg_sim_clock_set_comparer (WgSimClock *self, WgComparer *comparer);
/* Call it when the playback has a new state, or has been asked to seek. */
void wg_sim_clock_update (WgSimClock *self);
