#include "sim/wg-ice.h"

#include "sim/wg-precision.h"

#include <math.h>

enum
{
  LINEAR,
  CIRCULAR,
  GESTATION,
  WAVY_X,
  WAVY_Y
};

void
wg_ice_load_motion (const WgSimSpec *spec, const WgEngineRules *rules, double *properties)
{
  g_return_if_fail (spec != NULL && rules != NULL && properties != NULL);

  /* A build that misloads reads each running value from the one before it, and never sets MoveIce.
   */
  for (int i = WG_SIM_MOVE_ICE; i <= WG_SIM_V_POSITION; i++)
    if (!rules->misloads_ice)
      properties[i] = spec->properties[i];
    else
      properties[i] = i > WG_SIM_MASTER_COUNT ? spec->properties[i - 1] : 0;
}

gboolean
wg_ice_is_as_loaded (const WgSim *sim)
{
  g_return_val_if_fail (sim != NULL, FALSE);

  double loaded[WG_SIM_N_PROPERTIES];

  wg_ice_load_motion (sim->spec, sim->rules, loaded);
  for (int i = WG_SIM_MOVE_ICE; i <= WG_SIM_V_POSITION; i++)
    if (sim->properties[i] != loaded[i])
      return FALSE;
  return TRUE;
}

static gboolean
has_size_of (const WgImage *picture, const WgSim *sim)
{
  return picture != NULL && picture->indices != NULL && picture->width == sim->width &&
         picture->height == sim->height;
}

void
wg_ice_load_inputs (WgSim *sim)
{
  g_return_if_fail (sim != NULL);

  WgImage *glass = sim->inputs[WG_SIM_GLASS].picture;
  WgImage *source = sim->inputs[WG_SIM_SOURCE].picture;
  gboolean too_small = wg_sim_judge_size (sim) == WG_SIZE_SMALL;

  g_clear_pointer (&sim->reads[WG_SIM_GLASS], wg_image_unref);
  if (too_small)
    g_clear_pointer (&sim->reads[WG_SIM_SOURCE], wg_image_unref);
  else if (has_size_of (glass, sim))
    sim->reads[WG_SIM_GLASS] = wg_image_ref (glass);

  sim->frozen = sim->reads[WG_SIM_SOURCE] != NULL &&
                (sim->reads[WG_SIM_GLASS] == NULL || !has_size_of (source, sim));
  sim->force = TRUE;
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    g_clear_pointer (&sim->drawn[role], wg_image_unref);
  if (sim->frozen)
    memcpy (sim->pixels, sim->reads[WG_SIM_SOURCE]->indices, wg_sim_count_pixels (sim));
  else
    memset (sim->pixels, 0, wg_sim_count_pixels (sim));
}

/* This is how the x87 stores an integer: ties go to even, and what does not fit is the least one.
 */
static int
round_to_int (double value)
{
  double whole = rint (value);

  return whole >= G_MININT32 && whole <= G_MAXINT32 ? (int) whole : G_MININT32;
}

static void
redraw (WgSim *sim)
{
  const gsize width = sim->width, x_mask = width - 1, y_mask = sim->height - 1;
  const gboolean move_ice = sim->properties[WG_SIM_MOVE_ICE];
  const gsize u = sim->last_u & x_mask, v = sim->last_v & y_mask;
  const gsize glass_u = move_ice ? u : 0, source_u = u - glass_u;

  for (gsize y = 0; y <= y_mask; y++)
    {
      gsize moved = (y + v) & y_mask;
      const guint8 *glass = sim->reads[WG_SIM_GLASS]->indices + (move_ice ? moved : y) * width;
      const guint8 *source = sim->reads[WG_SIM_SOURCE]->indices + (move_ice ? y : moved) * width;
      guint8 *row = sim->pixels + y * width;

      for (gsize x = 0; x < width; x++)
        row[x] = source[(x + source_u + glass[(x + glass_u) & x_mask]) & x_mask];
    }

  sim->drawn_move_ice = move_ice;
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      g_clear_pointer (&sim->drawn[role], wg_image_unref);
      sim->drawn[role] = wg_image_ref (sim->reads[role]);
    }
}

gboolean
wg_ice_calculate_swing (const WgSim *sim, int axis, WgIceSwing *swing)
{
  const double *values = sim->properties;
  gboolean single = sim->rules->pans_in_single;
  int style = values[WG_SIM_PANNING_STYLE];

  *swing = (WgIceSwing){
    .count = wg_to_single_if (single, (values[WG_SIM_FREQUENCY] + 1) * values[WG_SIM_MASTER_COUNT]),
    .rate = axis == 1 && style == GESTATION ? 0.0011f : 0.0012f,
    .reach = (values[WG_SIM_AMPLITUDE] + 1) / (style >= WAVY_X ? 2 : 1),
  };
  if (style > WAVY_Y)
    return FALSE;
  if (style == LINEAR || style == (axis == 0 ? WAVY_Y : WAVY_X))
    return TRUE;

  double angle = wg_to_single_if (single, swing->count * swing->rate);
  swing->function = axis == 0 ? "sin" : "cos";
  swing->offset = swing->reach * (axis == 0 ? sin (angle) : cos (angle));
  swing->whole = round_to_int (wg_to_single_if (!single, swing->offset));
  return TRUE;
}

static void
move_on (WgSim *sim, WgSimProperty property, double distance)
{
  sim->properties[property] = wg_to_single (sim->properties[property] +
                                            wg_to_single_if (sim->rules->pans_in_single, distance));
}

static void
pan (WgSim *sim, double dt)
{
  double *values = sim->properties;
  WgIceSwing swing;

  move_on (sim, WG_SIM_MASTER_COUNT, 120 * dt);
  move_on (sim, WG_SIM_U_DISPLACE, -(2 * (values[WG_SIM_HORIZ_PAN_SPEED] - 128) * dt));
  move_on (sim, WG_SIM_V_DISPLACE, 2 * (values[WG_SIM_VERT_PAN_SPEED] - 128) * dt);
  for (int axis = 0; axis < 2; axis++)
    if (wg_ice_calculate_swing (sim, axis, &swing))
      values[WG_SIM_U_POSITION + axis] =
          wg_to_single (values[WG_SIM_U_DISPLACE + axis] + swing.whole);
}

void
wg_ice_step (WgSim *sim, float dt)
{
  g_return_if_fail (sim != NULL);

  pan (sim, dt);

  int u = round_to_int (sim->properties[WG_SIM_U_POSITION]);
  int v = round_to_int (sim->properties[WG_SIM_V_POSITION]);

  if (u == sim->last_u && v == sim->last_v && !sim->force)
    return;
  sim->last_u = u;
  sim->last_v = v;
  sim->force = FALSE;
  if (!sim->frozen)
    redraw (sim);
}
