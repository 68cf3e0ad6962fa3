/* What each type of spark does in a step. */
#pragma once

#include "sim/wg-sim.h"

/* Runs the first half of a Fire's step. */
void wg_sparks_run (WgSim *sim, WgRandom *random);
