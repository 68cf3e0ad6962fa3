/* Fire: loading, the sparks, and the filter that cools and spreads what they drew. */
#pragma once

#include "sim/wg-sim.h"

#define WG_SPARK_STARS 0x16
/* Types from here on are made by emitters, and die. */
#define WG_FIRST_PARTICLE 0x1F
/* A star shines only through fire that is cooler than this. */
#define WG_STAR_THRESHOLD 38

/* The script's name, or ours where it has none; NULL for a type that does nothing. */
const char *wg_spark_type_get_name (guint8 type);

void wg_fire_load (WgSim *sim);
void wg_fire_build_table (WgSim *sim);

/* The two halves of a step. */
void wg_sparks_run (WgSim *sim, WgRandom *random);
void wg_fire_filter (WgSim *sim, const WgKernels *kernels);

/* The filter's pass over `from`, with `sim`'s settings. */
WgFirePass wg_fire_get_pass (const WgSim *sim, const guint8 *from);
/* Our own brush, not the editor's. In a full texture the spark takes the place of a particle.
 * Returns its slot, or WG_SIM_NONE. */
int wg_fire_add_spark (WgSim *sim, guint8 type, int x, int y);
