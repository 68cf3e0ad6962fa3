#include "sim/wg-sim-edit.h"

#include "sim/wg-drops.h"
#include "sim/wg-fire.h"
#include "sim/wg-water.h"

WgSimEdit *
wg_sim_edit_copy (const WgSimEdit *edit)
{
  g_return_val_if_fail (edit != NULL, NULL);

  WgSimEdit *copy = g_memdup2 (edit, sizeof *edit);

  copy->name = g_strdup (edit->name);
  if (edit->picture != NULL)
    wg_image_ref (edit->picture);
  return copy;
}

void
wg_sim_edit_free (WgSimEdit *edit)
{
  g_return_if_fail (edit != NULL);

  g_free ((char *) edit->name);
  g_clear_pointer (&edit->picture, wg_image_unref);
  g_free (edit);
}

/* It presses a disc down, since the ring from one cell would be gone within a few steps. */
static void
make_ripple (WgSim *sim, int x, int y)
{
  const int radius = 3;

  if (x < 0 || x >= sim->width || y < 0 || y >= sim->height || !wg_sim_kind_is_water (sim->kind) ||
      !wg_sim_runs (sim))
    return;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      {
        if (dx * dx + dy * dy <= radius * radius + 1)
          wg_water_put (sim, (x / 2 + dx) & (sim->width / 2 - 1),
                        (y / 2 + dy) & (sim->height / 2 - 1), 0, 0);
      }
}

static void
add_slot (const WgSimEdit *edit, WgSim *sim, WgRandom *random)
{
  int index = WG_SIM_NONE;

  if (sim->kind == WG_SIM_FIRE)
    index = wg_fire_add_spark (sim, edit->type, edit->x, edit->y);
  else if (wg_sim_kind_is_water (sim->kind) &&
           wg_drops_add (sim, random, edit->type, edit->x, edit->y))
    index = sim->n_live - 1;
  if (index != WG_SIM_NONE)
    sim->tags[index] = edit->id;
}

static void
edit_slots (const WgSimEdit *edit, WgSim *sim)
{
  for (int i = sim->n_live - 1; i >= 0; i--)
    {
      guint32 id = WG_TAG_ID (sim->tags[i]);

      if (id == 0)
        continue;
      if (edit->kind == WG_EDIT_ERASE && id == edit->id)
        wg_sim_remove_slot (sim, i);
      else if (edit->kind == WG_EDIT_SWITCH && (id == edit->id || edit->id == 0))
        sim->tags[i] = edit->off ? id | WG_TAG_OFF : id;
      else if (edit->kind == WG_EDIT_SOLO)
        sim->tags[i] = id != edit->id ? id | WG_TAG_OFF : id;
    }
}

static void
replace_input (WgSim *sim, WgSimRole role, const char *name, WgImage *picture)
{
  if (!wg_sim_kind_has_input (sim->kind, role))
    return;

  g_autoptr (WgImage) ramp = picture == NULL ? wg_sim_new_ramp (sim->width, sim->height) : NULL;
  wg_sim_set_input (sim, role, ramp != NULL ? WG_RAMP_NAME : name, ramp ?: picture, WG_SIM_NONE);
}

static void
fill_inputs (WgSimState *state)
{
  for (guint i = 0; i < state->n_textures; i++)
    for (int role = 0; role < WG_SIM_N_ROLES; role++)
      if (state->textures[i]->inputs[role].picture == NULL)
        replace_input (state->textures[i], role, NULL, NULL);
}

void
wg_sim_edit_apply (const WgSimEdit *edit, WgSimState *state)
{
  g_return_if_fail (edit != NULL && state != NULL && edit->texture < state->n_textures);

  WgSim *sim = state->textures[edit->texture];
  switch (edit->kind)
    {
    case WG_EDIT_RIPPLE:
      make_ripple (sim, edit->x, edit->y);
      break;
    case WG_EDIT_ADD:
      add_slot (edit, sim, &state->random);
      break;
    case WG_EDIT_ERASE:
    case WG_EDIT_SWITCH:
    case WG_EDIT_SOLO:
      edit_slots (edit, sim);
      break;
    case WG_EDIT_PROPERTY:
      wg_sim_set_property (sim, edit->property, edit->value);
      break;
    case WG_EDIT_SEED:
      wg_random_seed (&state->random, edit->seed);
      break;
    case WG_EDIT_SOURCE:
      replace_input (sim, WG_SIM_SOURCE, edit->name, edit->picture);
      break;
    case WG_EDIT_GLASS:
      replace_input (sim, WG_SIM_GLASS, edit->name, edit->picture);
      break;
    case WG_EDIT_FILL_INPUTS:
      fill_inputs (state);
      break;
    }
}
