/* Loading, changing and stepping a texture of any kind, by the rules of one build of the engine. */
#pragma once

#include "sim/wg-sim.h"

/* The spec's sides must be from 1 to WG_MAX_SIM_SIDE, or it must be an animation with frames. The
 * result holds a reference to `spec`. */
WgSim *wg_sim_new (WgSimSpec *spec, WgEngine engine);

/* Replaces an input, and applies the engine's rules for loading one. `picture` is borrowed, and it
 * and `name` may be NULL. */
void wg_sim_set_input (WgSim *sim, WgSimRole role, const char *name, WgImage *picture, int texture);
void wg_sim_set_property (WgSim *sim, WgSimProperty property, double value);
/* Later steps follow the other build. A texture that is still as it was loaded becomes what that
 * build would have loaded. */
void wg_sim_set_engine (WgSim *sim, WgEngine engine);

/* `midway`, if not NULL, gets a copy made after the drops or sparks and before the kernel or
 * filter. For an Ice the copy is made after the step. An animation leaves it alone, and so does a
 * texture that does not run. */
void wg_sim_step (WgSim *sim, WgRandom *random, const WgKernels *kernels, WgSim **midway);
