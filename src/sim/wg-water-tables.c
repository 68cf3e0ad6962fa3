#include "sim/wg-water-tables.h"

#include "sim/wg-precision.h"

#include <math.h>

/* These are the engine's single-precision constants. */
#define PI 3.1415927410125732
#define HALF_PI 1.5707963705062866
#define NEARLY_HALF_PI 1.5707499980926514
#define PI_OVER_255 0.012319971807301044
#define ONE_OVER_255 0.003921568859368563
#define ONE_OVER_196 0.005102040711790323

/* Each use marks an operation whose result a single-precision build rounds. */
#define R(value) wg_to_single_if (rule == WG_LIGHTING_SINGLE, value)

static double
to_angle (WgLightingRule rule, double byte)
{
  return rule == WG_LIGHTING_RECIPROCALS ? wg_to_single (byte * PI_OVER_255)
                                         : R (R (byte * PI) / 255);
}

WgLighting
wg_water_calculate_lighting (const WgSim *sim, int index)
{
  WgLightingRule rule = sim->rules->lighting;
  double wave_amp = sim->properties[WG_SIM_WAVE_AMP];
  int range = sim->properties[WG_SIM_PHONG_RANGE];
  WgLighting l = {
    .light = to_angle (rule, sim->properties[WG_SIM_BUMP_MAP_LIGHT]),
    .view = to_angle (rule, sim->properties[WG_SIM_BUMP_MAP_ANGLE]),
    .size = sim->properties[WG_SIM_PHONG_SIZE] / 512,
  };

  l.tilt = rule == WG_LIGHTING_RECIPROCALS
               ? ((wave_amp * ONE_OVER_255) * (512 - index)) * ONE_OVER_196
               : R (R (R (wave_amp / 255) * (512 - index)) / 196);
  l.normal = R (R (R (l.tilt * NEARLY_HALF_PI) / R (fabs (l.tilt) + 1)) + HALF_PI);
  l.miss = R (R (2 * wg_to_single_if (rule != WG_LIGHTING_DOUBLE, l.normal) - l.light) - l.view);
  l.diffuse = (256 - (range >> 1)) * cos (R (l.normal - l.light));
  if (R (l.miss * l.miss) < R (l.size * l.size))
    l.highlight = R (R (R (l.size - fabs (l.miss)) * (2 * range)) / l.size);
  l.entry = CLAMP (l.diffuse + l.highlight, 0, 255);
  return l;
}

void
wg_water_build_table (WgSim *sim)
{
  g_return_if_fail (sim != NULL);

  int wave_amp = sim->properties[WG_SIM_WAVE_AMP];
  gboolean is_wet = sim->kind == WG_SIM_WET;

  for (int i = 0; i < WG_RENDER_TABLE_SIZE; i++)
    sim->table[i] = is_wet ? CLAMP ((i - 511) * wave_amp / 512, -128, 127)
                           : wg_water_calculate_lighting (sim, i).entry;
  sim->table_wave_amp = is_wet ? wave_amp : WG_NO_WAVE_AMP;
}
