/* Ice: a source seen through a glass, one of which slides. */
#pragma once

#include "sim/wg-sim.h"

/* What an ordinary step stands for, however long it really took. */
#define WG_ICE_STEP_SECONDS (1.0f / 120)

/* The rest of loading, once the source has been fitted. */
void wg_ice_load_inputs (WgSim *sim);
/* `sim` must be one that runs. */
void wg_ice_step (WgSim *sim, float dt);
