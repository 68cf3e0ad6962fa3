/* The water core behind Wet and Wave: drops, render tables, and the editor's operations. The
 * kernel itself is in wg-kernels.h. */
#pragma once

#include "sim/wg-sim.h"

#define WG_WATER_AT_REST 128

enum
{
  WG_CLEAR_DROPS = 1,
  WG_CLEAR_FIELD = 2,
};

/* NULL for a type that does nothing. */
const char *wg_drop_type_get_name (guint8 type);

void wg_water_load (WgSim *sim);
void wg_water_build_table (WgSim *sim);

/* The two halves of a step. */
void wg_water_run_drops (WgSim *sim, WgRandom *random);
void wg_water_advance (WgSim *sim, const WgKernels *kernels);

/* Sets a cell in both planes. Nothing wraps; a store outside the field is skipped. */
void wg_water_put (WgSim *sim, int x, int y, int in_a, int in_b);
/* What the render table is indexed with for a pixel, when FIELD is advanced with this `e`. */
int wg_water_get_table_index (const WgSim *sim, int e, int x, int y);

/* The editor's operations. Positions are in pixels, and the brush is the FX_ properties. */
gboolean wg_water_add_drop (WgSim *sim, WgRandom *random, guint8 type, int x, int y);
void wg_water_delete_drops (WgSim *sim, int x, int y, int radius);
void wg_water_touch (WgSim *sim, int x, int y, int value);
void wg_water_clear (WgSim *sim, guint flags);
