#include "sim/wg-ice.h"

#include <math.h>

enum
{
  LINEAR,
  CIRCULAR,
  GESTATION,
  WAVY_X,
  WAVY_Y
};

static gboolean
has_size_of (const WgImage *picture, const WgSim *sim)
{
  return picture != NULL && picture->indices != NULL && picture->width == sim->width &&
         picture->height == sim->height;
}

void
wg_ice_load_inputs (WgSim *sim)
{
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

/* As the x87 stores an integer: ties go to even, and what does not fit is the least one. */
static int
round_to_int (float value)
{
  double whole = rint ((double) value);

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

/* Where the engine stores a float. A plain cast will not do: GCC 12 drops the rounding when it
 * vectorises two of them. */
static double
to_single (double value)
{
  volatile float single = value;

  return single;
}

static void
pan (double *values, double dt)
{
  values[WG_SIM_MASTER_COUNT] = to_single (values[WG_SIM_MASTER_COUNT] + 120 * dt);
  values[WG_SIM_U_DISPLACE] =
      to_single (values[WG_SIM_U_DISPLACE] - 2 * (values[WG_SIM_HORIZ_PAN_SPEED] - 128) * dt);
  values[WG_SIM_V_DISPLACE] =
      to_single (values[WG_SIM_V_DISPLACE] + 2 * (values[WG_SIM_VERT_PAN_SPEED] - 128) * dt);

  int style = values[WG_SIM_PANNING_STYLE];
  double count = (values[WG_SIM_FREQUENCY] + 1) * values[WG_SIM_MASTER_COUNT];
  double reach = (values[WG_SIM_AMPLITUDE] + 1) / (style >= WAVY_X ? 2 : 1);
  double du = 0, dv = 0;

  if (style > WAVY_Y)
    return;
  if (style != LINEAR && style != WAVY_Y)
    du = reach * sin (count * 0.0012f);
  if (style != LINEAR && style != WAVY_X)
    dv = reach * cos (count * (style == GESTATION ? 0.0011f : 0.0012f));
  values[WG_SIM_U_POSITION] = to_single (values[WG_SIM_U_DISPLACE] + round_to_int (du));
  values[WG_SIM_V_POSITION] = to_single (values[WG_SIM_V_DISPLACE] + round_to_int (dv));
}

void
wg_ice_step (WgSim *sim, float dt)
{
  pan (sim->properties, dt);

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
