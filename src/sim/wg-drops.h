/* The drops that disturb a water field: what each type does in a step, and the editor's brush. */
#pragma once

#include "sim/wg-sim.h"

/* Returns a static name, or NULL for a type that does nothing. */
const char *wg_drop_type_get_name (guint8 type);

/* Runs the first half of a step. */
void wg_drops_run (WgSim *sim, WgRandom *random);

/* These are the editor's operations. Positions are in pixels, and the FX_ properties are the brush.
 */
gboolean wg_drops_add (WgSim *sim, WgRandom *random, guint8 type, int x, int y);
void wg_drops_delete (WgSim *sim, int x, int y, int radius);
