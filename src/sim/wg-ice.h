/* Ice: a source seen through a glass, one of which slides. */
#pragma once

#include "sim/wg-sim.h"

/* An ordinary step stands for this long, however long it really took. */
#define WG_ICE_STEP_SECONDS (1.0f / 120)

/* How far an Ice swings from its straight path, along one axis. */
typedef struct
{
  const char *function; /* "sin" or "cos", or NULL if this axis does not swing */
  double count;         /* (Frequency + 1) × MasterCount */
  float rate;
  double reach;
  double offset; /* reach × function (count × rate), as the build rounds it */
  int whole;     /* the offset in texels */
} WgIceSwing;

/* Sets MoveIce and the running state in `properties` to what the build loads from `spec`. */
void wg_ice_load_motion (const WgSimSpec *spec, const WgEngineRules *rules, double *properties);
gboolean wg_ice_is_as_loaded (const WgSim *sim);
/* Finishes the loading, once the source has been fitted. */
void wg_ice_load_inputs (WgSim *sim);

/* `sim` must be one that runs. */
void wg_ice_step (WgSim *sim, float dt);
/* Axis 0 is U and 1 is V. Returns FALSE for a PanningStyle that leaves the position as it is. */
gboolean wg_ice_calculate_swing (const WgSim *sim, int axis, WgIceSwing *swing);
