#include "sim/wg-sim.h"

#define CACHE_LINE 64

gsize
wg_sim_count_pixels (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, 0);

  return sim->kind == WG_SIM_ANIMATION ? 0 : (gsize) sim->width * sim->height;
}

guint8 *
wg_sim_dup_bytes (const guint8 *bytes, gsize size)
{
  if (bytes == NULL || size == 0)
    return g_aligned_alloc0 (size, 1, CACHE_LINE);
  return memcpy (g_aligned_alloc (size, 1, CACHE_LINE), bytes, size);
}

WgSim *
wg_sim_copy (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, NULL);

  WgSim *copy = g_memdup2 (sim, sizeof *sim);

  wg_sim_spec_ref (sim->spec);
  copy->pixels = wg_sim_dup_bytes (sim->pixels, wg_sim_count_pixels (sim));
  copy->field =
      sim->field != NULL ? wg_sim_dup_bytes (sim->field, wg_sim_count_pixels (sim) / 2) : NULL;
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
  g_return_if_fail (sim != NULL);

  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      wg_sim_input_set (&sim->inputs[role], NULL, NULL, WG_SIM_NONE);
      g_clear_pointer (&sim->reads[role], wg_image_unref);
      g_clear_pointer (&sim->drawn[role], wg_image_unref);
    }
  wg_sim_spec_unref (sim->spec);
  g_aligned_free (sim->pixels);
  g_aligned_free (sim->field);
  g_free (sim->slots);
  g_free (sim->tags);
  g_aligned_free (sim->scratch);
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

WgSizeVerdict
wg_sim_judge_size (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, WG_SIZE_FINE);

  gboolean is_water = wg_sim_kind_is_water (sim->kind);
  gboolean may_be_wide = sim->kind == WG_SIM_WAVE || (is_water && sim->rules->refracts_wide);

  if (sim->kind == WG_SIM_ANIMATION)
    return WG_SIZE_FINE;
  if (sim->width < 8 || sim->height < 8)
    return WG_SIZE_SMALL;
  if ((sim->width & (sim->width - 1)) != 0 || (sim->height & (sim->height - 1)) != 0)
    return WG_SIZE_ODD;
  if ((sim->width > 256 && !may_be_wide) || (sim->height > 256 && !is_water))
    return WG_SIZE_LARGE;
  return WG_SIZE_FINE;
}

gboolean
wg_sim_misses_input (const WgSim *sim, WgSimRole role)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  return wg_sim_kind_has_input (sim->kind, role) && sim->inputs[role].name != NULL &&
         sim->inputs[role].picture == NULL;
}

gboolean
wg_sim_runs (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    if (wg_sim_kind_has_input (sim->kind, role) && sim->reads[role] == NULL)
      return FALSE;
  return wg_sim_judge_size (sim) == WG_SIZE_FINE;
}

int
wg_sim_get_table_entry (const WgSim *sim, int index)
{
  return sim->kind == WG_SIM_WET ? (sim->table[index] ^ 128) - 128 : sim->table[index];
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
