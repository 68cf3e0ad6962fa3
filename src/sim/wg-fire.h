/* Fire: loading, and the filter that cools and spreads what the sparks drew. */
#pragma once

#include "sim/wg-sim.h"
#include "sim/wg-spark-types.h"

/* A star shines only through fire that is cooler than this. */
#define WG_STAR_THRESHOLD 38

void wg_fire_load (WgSim *sim);
void wg_fire_build_table (WgSim *sim);
/* Runs the second half of a step, after the sparks. */
void wg_fire_filter (WgSim *sim, const WgKernels *kernels);

/* Adds a spark with our own brush, not the editor's. In a full texture it takes the place of a
 * particle. Returns its slot, or WG_SIM_NONE. */
int wg_fire_add_spark (WgSim *sim, guint8 type, int x, int y);
