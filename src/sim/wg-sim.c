#include "sim/wg-sim.h"

#include "sim/wg-fire.h"
#include "sim/wg-ice.h"
#include "sim/wg-water.h"

gsize
wg_sim_count_pixels (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, 0);

  return sim->kind == WG_SIM_ANIMATION ? 0 : (gsize) sim->width * sim->height;
}

static void
build_table (WgSim *sim)
{
  if (wg_sim_kind_is_water (sim->kind))
    wg_water_build_table (sim);
  else if (sim->kind == WG_SIM_FIRE)
    wg_fire_build_table (sim);
}

WgSim *
wg_sim_new (WgSimSpec *spec)
{
  g_return_val_if_fail (spec != NULL, NULL);

  WgSim *sim = g_new0 (WgSim, 1);

  sim->spec = wg_sim_spec_ref (spec);
  sim->kind = spec->kind;
  sim->width = spec->width;
  sim->height = spec->height;
  memcpy (sim->properties, spec->properties, sizeof sim->properties);
  sim->pixels = g_malloc0 (wg_sim_count_pixels (sim));
  sim->last_u = sim->last_v = -1;
  sim->force = TRUE;

  if (wg_sim_kind_is_water (sim->kind))
    wg_water_load (sim);
  else if (sim->kind == WG_SIM_FIRE)
    wg_fire_load (sim);
  build_table (sim);
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      const WgSimInput *input = &spec->inputs[role];

      wg_sim_set_input (sim, role, input->name, input->picture, input->texture);
    }
  return sim;
}

WgSim *
wg_sim_copy (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, NULL);

  WgSim *copy = g_memdup2 (sim, sizeof *sim);

  wg_sim_spec_ref (sim->spec);
  copy->pixels = g_memdup2 (sim->pixels, wg_sim_count_pixels (sim));
  copy->field = g_memdup2 (sim->field, wg_sim_count_pixels (sim) / 2);
  copy->slots = g_memdup2 (sim->slots, sim->n_slots * sizeof *sim->slots);
  copy->tags = g_memdup2 (sim->tags, sim->n_slots * sizeof *sim->tags);
  copy->scratch = NULL;
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      WgImage *shared[] = { sim->inputs[role].picture, sim->reads[role], sim->drawn[role] };

      for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
        if (shared[i] != NULL)
          wg_image_ref (shared[i]);
      if (sim->inputs[role].name != NULL)
        g_ref_string_acquire (sim->inputs[role].name);
    }
  return copy;
}

void
wg_sim_free (WgSim *sim)
{
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      wg_sim_input_set (&sim->inputs[role], NULL, NULL, WG_SIM_NONE);
      g_clear_pointer (&sim->reads[role], wg_image_unref);
      g_clear_pointer (&sim->drawn[role], wg_image_unref);
    }
  wg_sim_spec_unref (sim->spec);
  g_free (sim->pixels);
  g_free (sim->field);
  g_free (sim->slots);
  g_free (sim->tags);
  g_free (sim->scratch);
  g_free (sim);
}

gsize
wg_sim_count_bytes (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, 0);

  gsize n_pixels = wg_sim_count_pixels (sim);
  gsize size = sizeof *sim + n_pixels + sim->n_slots * (sizeof *sim->slots + sizeof *sim->tags);

  /* The pictures of a procedural input differ from copy to copy; stored ones are shared. */
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    if (sim->inputs[role].texture != WG_SIM_NONE)
      size += sim->kind == WG_SIM_ICE ? 2 * n_pixels : n_pixels;
  return sim->field != NULL ? size + n_pixels / 2 : size;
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
  if (sim->kind != WG_SIM_WET && sim->kind != WG_SIM_ICE)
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

WgSizeVerdict
wg_sim_judge_size (const WgSim *sim)
{
  gboolean is_water = wg_sim_kind_is_water (sim->kind);

  if (sim->kind == WG_SIM_ANIMATION)
    return WG_SIZE_FINE;
  if (sim->width < 8 || sim->height < 8)
    return WG_SIZE_SMALL;
  if ((sim->width & (sim->width - 1)) != 0 || (sim->height & (sim->height - 1)) != 0)
    return WG_SIZE_ODD;
  if ((sim->width > 256 && sim->kind != WG_SIM_WAVE) || (sim->height > 256 && !is_water))
    return WG_SIZE_LARGE;
  return WG_SIZE_FINE;
}

gboolean
wg_sim_runs (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  if (sim->kind == WG_SIM_ICE && sim->reads[WG_SIM_GLASS] == NULL)
    return FALSE;
  if ((sim->kind == WG_SIM_ICE || sim->kind == WG_SIM_WET) && sim->reads[WG_SIM_SOURCE] == NULL)
    return FALSE;
  return wg_sim_judge_size (sim) == WG_SIZE_FINE;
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

  gboolean is_fire = sim->kind == WG_SIM_FIRE;

  if (!wg_sim_runs (sim))
    return;
  if (sim->kind == WG_SIM_ANIMATION)
    step_animation (sim);
  else if (sim->kind == WG_SIM_ICE)
    wg_ice_step (sim, WG_ICE_STEP_SECONDS);
  else
    {
      sim->phase++;
      (is_fire ? wg_sparks_run : wg_water_run_drops) (sim, random);
      if (midway != NULL)
        *midway = wg_sim_copy (sim);
      (is_fire ? wg_fire_filter : wg_water_advance) (sim, kernels);
    }
}

const WgColour *
wg_sim_get_palette (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, NULL);

  const WgImage *source = sim->reads[WG_SIM_SOURCE];

  return source != NULL ? source->palette : sim->spec->palette;
}

WgImage *
wg_sim_dup_picture (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, NULL);

  if (sim->kind == WG_SIM_ANIMATION)
    return wg_image_ref (g_array_index (sim->spec->film, WgFilmFrame, sim->film_index).picture);

  WgImage *picture = wg_image_new_indexed (sim->width, sim->height, wg_sim_get_palette (sim));
  memcpy (picture->indices, sim->pixels, wg_sim_count_pixels (sim));
  return picture;
}

void
wg_sim_remove_slot (WgSim *sim, int index)
{
  g_return_if_fail (sim != NULL);

  sim->n_live--;
  sim->slots[index] = sim->slots[sim->n_live];
  sim->tags[index] = sim->tags[sim->n_live];
}
