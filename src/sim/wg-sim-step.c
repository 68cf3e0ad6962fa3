#include "sim/wg-sim-step.h"

#include "sim/wg-drops.h"
#include "sim/wg-fire.h"
#include "sim/wg-ice.h"
#include "sim/wg-sparks.h"
#include "sim/wg-water-tables.h"
#include "sim/wg-water.h"

static void
build_table (WgSim *sim)
{
  if (wg_sim_kind_is_water (sim->kind))
    wg_water_build_table (sim);
  else if (sim->kind == WG_SIM_FIRE)
    wg_fire_build_table (sim);
}

WgSim *
wg_sim_new (WgSimSpec *spec, WgEngine engine)
{
  g_return_val_if_fail (spec != NULL, NULL);

  WgSim *sim = g_new0 (WgSim, 1);

  sim->spec = wg_sim_spec_ref (spec);
  sim->engine = engine;
  sim->rules = wg_engine_get_rules (engine);
  sim->kind = spec->kind;
  sim->width = spec->width;
  sim->height = spec->height;
  memcpy (sim->properties, spec->properties, sizeof sim->properties);
  sim->pixels = wg_sim_dup_bytes (NULL, wg_sim_count_pixels (sim));
  sim->last_u = sim->last_v = -1;
  sim->force = TRUE;

  if (wg_sim_kind_is_water (sim->kind))
    wg_water_load (sim);
  else if (sim->kind == WG_SIM_FIRE)
    wg_fire_load (sim);
  else if (sim->kind == WG_SIM_ICE)
    wg_ice_load_motion (spec, sim->rules, sim->properties);
  build_table (sim);
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      const WgSimInput *input = &spec->inputs[role];

      wg_sim_set_input (sim, role, input->name, input->picture, input->texture);
    }
  return sim;
}

static WgImage *
enlarge (WgImage *source, int width, int height)
{
  if (source->width == width && source->height == height)
    return wg_image_ref (source);

  WgImage *large = wg_image_new_indexed (width, height, source->palette);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      large->indices[y * width + x] =
          source->indices[y * source->height / height * source->width + x * source->width / width];
  return large;
}

void
wg_sim_set_input (WgSim *sim, WgSimRole role, const char *name, WgImage *picture, int texture)
{
  g_return_if_fail (sim != NULL);

  wg_sim_input_set (&sim->inputs[role], name, picture, texture);
  if (!wg_sim_kind_has_input (sim->kind, WG_SIM_SOURCE))
    return;

  WgImage *source = sim->inputs[WG_SIM_SOURCE].picture;
  g_clear_pointer (&sim->reads[WG_SIM_SOURCE], wg_image_unref);
  if (source != NULL && source->indices != NULL && source->width <= sim->width &&
      source->height <= sim->height)
    sim->reads[WG_SIM_SOURCE] = enlarge (source, sim->width, sim->height);
  if (sim->kind == WG_SIM_ICE)
    wg_ice_load_inputs (sim);
}

void
wg_sim_set_property (WgSim *sim, WgSimProperty property, double value)
{
  g_return_if_fail (sim != NULL);

  sim->properties[property] = wg_sim_property_fit (property, value);
  build_table (sim);
}

void
wg_sim_set_engine (WgSim *sim, WgEngine engine)
{
  g_return_if_fail (sim != NULL);

  if (sim->kind == WG_SIM_ICE && wg_ice_is_as_loaded (sim))
    wg_ice_load_motion (sim->spec, wg_engine_get_rules (engine), sim->properties);
  sim->engine = engine;
  sim->rules = wg_engine_get_rules (engine);
  build_table (sim);
}

static void
step_animation (WgSim *sim)
{
  guint next = g_array_index (sim->spec->film, WgFilmFrame, sim->film_index).next;

  sim->film_index = next < sim->spec->film->len ? next : 0;
}

void
wg_sim_step (WgSim *sim, WgRandom *random, const WgKernels *kernels, WgSim **midway)
{
  g_return_if_fail (sim != NULL);

  if (!wg_sim_runs (sim))
    return;
  if (sim->kind == WG_SIM_ANIMATION)
    {
      step_animation (sim);
      return;
    }

  if (sim->kind == WG_SIM_ICE)
    wg_ice_step (sim, WG_ICE_STEP_SECONDS);
  else
    {
      sim->phase++;
      (sim->kind == WG_SIM_FIRE ? wg_sparks_run : wg_drops_run) (sim, random);
    }
  if (midway != NULL)
    *midway = wg_sim_copy (sim);
  if (sim->kind == WG_SIM_FIRE)
    wg_fire_filter (sim, kernels);
  else if (sim->kind != WG_SIM_ICE)
    wg_water_advance (sim, kernels);
}
