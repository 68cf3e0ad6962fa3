#include "sim/wg-water.h"

void
wg_water_load (WgSim *sim)
{
  g_return_if_fail (sim != NULL);

  const GArray *stored = sim->spec->slots;

  sim->field = wg_sim_dup_bytes (NULL, wg_sim_count_pixels (sim) / 2);
  wg_water_clear (sim, WG_CLEAR_FIELD);
  sim->n_slots = WG_DROP_SLOTS;
  sim->n_live = CLAMP (sim->properties[WG_SIM_NUM_DROPS], 0, WG_DROP_SLOTS);
  sim->slots = g_new0 (WgSlot, WG_DROP_SLOTS);
  sim->tags = g_new (guint32, WG_DROP_SLOTS);
  for (guint i = 0; i < WG_DROP_SLOTS; i++)
    {
      if (i < stored->len)
        sim->slots[i] = g_array_index (stored, WgSlot, i);
      sim->tags[i] = i + 1;
    }
}

void
wg_water_advance (WgSim *sim, const WgKernels *kernels)
{
  g_return_if_fail (sim != NULL);

  const WgImage *source = sim->reads[WG_SIM_SOURCE];

  sim->parity++;
  kernels->water (&(WgWaterPass){
      .width = sim->width,
      .height = sim->height,
      .e = sim->parity & 1,
      .field = sim->field,
      .pixels = sim->pixels,
      .table = sim->table,
      .wave_amp = sim->table_wave_amp,
      .rounds_late = sim->rules->rounds_slopes_late,
      .source = source != NULL ? source->indices : NULL,
  });
}

int
wg_water_get_table_index (const WgSim *sim, int e, int x, int y)
{
  WgPlane p = wg_plane (sim->field, sim->width, sim->height, 1 - e);
  int u = (x + e + 1) >> 1, v = (y + e + 1) >> 1;
  int other_u = u - ((x + e) & 1);

  if ((y + e) & 1)
    return 512 + wg_plane_upper_slope (&p, other_u, u, v, sim->rules->rounds_slopes_late);
  return 512 + wg_plane_slope (&p, other_u, v) + wg_plane_slope (&p, u, v);
}

void
wg_water_touch (WgSim *sim, int x, int y, int value)
{
  g_return_if_fail (sim != NULL);

  gint64 at = (gint64) y * sim->width + x;

  wg_water_store (sim, at, value);
  wg_water_store (sim, at + sim->width, value);
}

void
wg_water_clear (WgSim *sim, guint flags)
{
  g_return_if_fail (sim != NULL);

  if (flags & WG_CLEAR_DROPS)
    sim->n_live = 0;
  if (flags & WG_CLEAR_FIELD && sim->field != NULL)
    {
      memset (sim->field, WG_WATER_AT_REST, wg_sim_count_pixels (sim) / 2);
      memset (sim->pixels, 0, wg_sim_count_pixels (sim));
    }
}
