/* The height field behind Wet and Wave. The kernel that advances it is in wg-kernels.h. */
#pragma once

#include "sim/wg-sim.h"

#define WG_WATER_AT_REST 128

enum
{
  WG_CLEAR_DROPS = 1,
  WG_CLEAR_FIELD = 2,
};

void wg_water_load (WgSim *sim);
/* Runs the second half of a step, after the drops. */
void wg_water_advance (WgSim *sim, const WgKernels *kernels);

/* Where the engine would store outside the field and corrupt memory, the store is skipped. */
static inline void
wg_water_store (WgSim *sim, gint64 at, int value)
{
  if ((guint64) at < (guint64) sim->width * sim->height / 2)
    sim->field[at] = value;
}

/* Sets a cell in both planes. Nothing wraps. */
static inline void
wg_water_put (WgSim *sim, int x, int y, int in_a, int in_b)
{
  gint64 at = (gint64) y * sim->width + x;

  wg_water_store (sim, at, in_a);
  wg_water_store (sim, at + sim->width / 2, in_b);
}

/* Returns a pixel's index into the render table, for a pass over the field with this `e`. */
int wg_water_get_table_index (const WgSim *sim, int e, int x, int y);

/* These are the editor's operations. */
void wg_water_touch (WgSim *sim, int x, int y, int value);
void wg_water_clear (WgSim *sim, guint flags);
