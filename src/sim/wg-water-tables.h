/* Water's render tables, which turn a slope into a Wet's displacement or a Wave's brightness. */
#pragma once

#include "sim/wg-sim.h"

/* One entry of a Wave's table, with the values that led to it. Angles are in radians. */
typedef struct
{
  double light;
  double view;
  double tilt;
  double normal;
  double miss; /* the angle between the reflection and the view */
  double size; /* the largest miss that has a highlight */
  int diffuse;
  int highlight;
  int entry;
} WgLighting;

WgLighting wg_water_calculate_lighting (const WgSim *sim, int index);
void wg_water_build_table (WgSim *sim);
