/* The builds of the engine whose rules are known, and every way in which they differ. The rest of
 * the simulation asks these rules, and never which build it is running. All of it is static. */
#pragma once

#include "sim/wg-random.h"

typedef enum
{
  WG_ENGINE_UT436,
  WG_ENGINE_UT451_LINUX,
  WG_ENGINE_UT469,
  WG_ENGINE_UT469_WINDOWS,
  WG_N_ENGINES,
} WgEngine;

/* The names, in the order of WgEngine. */
#define WG_ENGINE_CHOICES "ut436|ut451-linux|ut469|ut469-windows"

/* How a Wave's lighting table is calculated. */
typedef enum
{
  WG_LIGHTING_RECIPROCALS, /* It multiplies by rounded reciprocals, mostly in double precision. */
  WG_LIGHTING_DOUBLE,
  WG_LIGHTING_SINGLE,
} WgLightingRule;

typedef struct
{
  const char *name;
  const char *title; /* untranslated */

  WgGenerator generator;
  int draw_sign; /* It is -1 where the difference of two draws is taken in the other order. */

  gboolean rounds_slopes_late; /* Water's upper pixels halve the sum, not each of its terms. */
  gboolean refracts_wide;      /* A Wet may be wider than 256. */
  WgLightingRule lighting;

  gboolean filters_in_place; /* Some of Fire's taps read results of the same pass. */
  int hop_mask;              /* An emitter hops if a draw has all of these bits. */

  gboolean misloads_ice; /* An Ice's running state is read from the wrong properties. */
  gboolean pans_in_single;

  gboolean rounds_periods; /* The periods of the frame rates are rounded to single precision. */
  gboolean limits_rate;    /* A texture without frame rates steps at most 60 times a second. */
} WgEngineRules;

const WgEngineRules *wg_engine_get_rules (WgEngine engine);
/* The name for scripts and files, such as "ut469". */
const char *wg_engine_get_name (WgEngine engine);
/* The translated name for people, such as "UT 469 for Linux". */
const char *wg_engine_get_title (WgEngine engine);
/* Finds a build by its name, in any letter case. */
gboolean wg_engine_find (const char *name, WgEngine *engine);
