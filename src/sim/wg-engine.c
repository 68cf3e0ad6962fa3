#include "sim/wg-engine.h"

#include <glib/gi18n.h>

#define SINCE_451                                                                                  \
  .generator = WG_GENERATOR_BYTES, .rounds_slopes_late = TRUE, .refracts_wide = TRUE,              \
  .filters_in_place = TRUE
#define SINCE_469                                                                                  \
  SINCE_451, .lighting = WG_LIGHTING_SINGLE, .hop_mask = 15, .pans_in_single = TRUE,               \
             .limits_rate = TRUE

static const WgEngineRules engines[WG_N_ENGINES] = {
  [WG_ENGINE_UT436] = { "ut436", N_ ("UT 436 for Windows"), .generator = WG_GENERATOR_WORDS,
                        .draw_sign = 1, .lighting = WG_LIGHTING_RECIPROCALS, .hop_mask = 1,
                        .rounds_periods = TRUE },
  [WG_ENGINE_UT451_LINUX] = { "ut451-linux", N_ ("UT 451 for Linux"), SINCE_451, .draw_sign = 1,
                              .lighting = WG_LIGHTING_DOUBLE, .hop_mask = 1, .misloads_ice = TRUE },
  [WG_ENGINE_UT469] = { "ut469", N_ ("UT 469 for Linux"), SINCE_469, .draw_sign = 1 },
  [WG_ENGINE_UT469_WINDOWS] = { "ut469-windows", N_ ("UT 469 for Windows"), SINCE_469,
                                .draw_sign = -1 },
};

const WgEngineRules *
wg_engine_get_rules (WgEngine engine)
{
  g_return_val_if_fail (engine < WG_N_ENGINES, &engines[0]);

  return &engines[engine];
}

const char *
wg_engine_get_name (WgEngine engine)
{
  return wg_engine_get_rules (engine)->name;
}

const char *
wg_engine_get_title (WgEngine engine)
{
  return _ (wg_engine_get_rules (engine)->title);
}

gboolean
wg_engine_find (const char *name, WgEngine *engine)
{
  g_return_val_if_fail (name != NULL && engine != NULL, FALSE);

  for (WgEngine known = 0; known < WG_N_ENGINES; known++)
    if (g_ascii_strcasecmp (name, engines[known].name) == 0)
      {
        *engine = known;
        return TRUE;
      }
  return FALSE;
}
