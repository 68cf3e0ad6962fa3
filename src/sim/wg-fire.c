#include "sim/wg-fire.h"

#include "base/wg-limits.h"

void
wg_fire_load (WgSim *sim)
{
  g_return_if_fail (sim != NULL);

  const GArray *stored = sim->spec->slots;
  int n_stored = MIN (stored->len, WG_MAX_SPARKS);
  int limit = sim->properties[WG_SIM_SPARKS_LIMIT];
  gboolean overfull = n_stored > limit;

  sim->n_slots = overfull ? CLAMP (limit, 4, 8192) : MIN (limit, WG_MAX_SPARKS);
  sim->n_live = CLAMP (sim->properties[WG_SIM_NUM_SPARKS], 0, n_stored);
  sim->slots = g_new0 (WgSlot, MAX (n_stored, sim->n_slots));
  sim->tags = g_new0 (guint32, MAX (n_stored, sim->n_slots));
  for (int i = 0; i < n_stored; i++)
    {
      sim->slots[i] = g_array_index (stored, WgSlot, i);
      sim->tags[i] = i + 1;
    }

  for (int i = sim->n_live - 1; i >= 0 && sim->n_live > sim->n_slots; i--)
    if (sim->slots[i].type >= WG_FIRST_PARTICLE)
      wg_sim_remove_slot (sim, i);
  sim->n_live = MIN (sim->n_live, sim->n_slots);
  sim->stars = TRUE;
}

void
wg_fire_build_table (WgSim *sim)
{
  g_return_if_fail (sim != NULL);

  int render_heat = sim->properties[WG_SIM_RENDER_HEAT];

  for (int sum = 0; sum < WG_RENDER_TABLE_SIZE; sum++)
    sim->table[sum] = CLAMP ((4 * sum + render_heat - 239) >> 4, 0, 255);
}

static void
draw_stars (WgSim *sim)
{
  sim->stars = FALSE;
  for (int i = 0; i < sim->n_live; i++)
    {
      WgSlot *star = &sim->slots[i];

      if (star->type != WG_SPARK_STARS)
        continue;
      sim->stars = TRUE;
      if (sim->tags[i] & WG_TAG_OFF)
        continue;

      int at = star->y * sim->width + star->x;
      gboolean inside = at < sim->width * sim->height;
      star->b = inside ? sim->pixels[at] : 0;
      if (inside && star->b < WG_STAR_THRESHOLD)
        sim->pixels[at] = star->a;
    }
}

void
wg_fire_filter (WgSim *sim, const WgKernels *kernels)
{
  g_return_if_fail (sim != NULL && kernels != NULL);

  if (sim->scratch == NULL)
    sim->scratch = wg_sim_dup_bytes (NULL, wg_fire_count_scratch_bytes (sim->width, sim->height));
  kernels->fire (&(WgFirePass){
      .width = sim->width,
      .height = sim->height,
      .rising = sim->properties[WG_SIM_RISING],
      .in_place = sim->rules->filters_in_place,
      .render_heat = sim->properties[WG_SIM_RENDER_HEAT],
      .table = sim->table,
      .pixels = sim->pixels,
      .scratch = sim->scratch,
  });
  if (sim->stars)
    draw_stars (sim);
}

int
wg_fire_add_spark (WgSim *sim, guint8 type, int x, int y)
{
  g_return_val_if_fail (sim != NULL, WG_SIM_NONE);

  int index = sim->n_live;

  if (x < 0 || x >= sim->width || y < 0 || y >= sim->height)
    return WG_SIM_NONE;
  if (sim->n_live < sim->n_slots)
    sim->n_live++;
  else
    do
      index--;
    while (index >= 0 && sim->slots[index].type < WG_FIRST_PARTICLE);
  if (index < 0)
    return WG_SIM_NONE;

  /* With these sizes, speeds and lifetimes every type shows something. */
  sim->slots[index] = (WgSlot){ type, { 255 }, x, y, type == WG_SPARK_STARS ? 255 : 32, 48, 40, 8 };
  sim->tags[index] = 0;
  sim->stars |= type == WG_SPARK_STARS;
  return index;
}
