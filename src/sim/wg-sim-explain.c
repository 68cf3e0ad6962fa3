/* "Explain this pixel": the sums of a step, done again for one pixel and written out. */
#include "sim/wg-sim-frame.h"

#include "sim/wg-fire.h"

#include <glib/gi18n.h>

static void
line_clear (gpointer data)
{
  WgExplainLine *line = data;

  g_free (line->title);
  g_free (line->formula);
  g_free (line->result);
}

/* Returns `value`, so that the sum that is shown is the sum that is used. */
static int G_GNUC_PRINTF (4, 5)
    add (GArray *lines, const char *title, int value, const char *format, ...)
{
  WgExplainLine line = { g_strdup (title), NULL, g_strdup_printf ("%d", value), value };
  va_list args;

  va_start (args, format);
  line.formula = g_strdup_vprintf (format, args);
  va_end (args);
  g_array_append_val (lines, line);
  return value;
}

static int
explain_slope (GArray *lines, const WgPlane *p, char name, int u, int v)
{
  int x_mask = p->width - 1;

  v &= p->height - 1;
  return add (lines, _ ("Slope"), wg_plane_slope (p, u, v), "%c(%d,%d) − %c(%d,%d) = %d − %d", name,
              u & x_mask, v, name, (u - 2) & x_mask, v, wg_plane_at (p, u, v),
              wg_plane_at (p, u - 2, v));
}

static int
explain_column (GArray *lines, const WgPlane *p, char name, int u, int v, gboolean between_rows)
{
  if (!between_rows)
    return explain_slope (lines, p, name, u, v);

  int above = explain_slope (lines, p, name, u, v - 1);
  int below = explain_slope (lines, p, name, u, v);
  return add (lines, _ ("Mean slope"), (above + below) >> 1, "(%d + %d) >> 1", above, below);
}

/* The cell that was advanced together with this pixel. It shows in the next step's picture. */
static void
explain_cell (GArray *lines, const WgSim *sim, int e, int u, int v)
{
  WgPlane p = wg_plane (sim->field, sim->width, sim->height, 1 - e);
  WgPlane n = wg_plane (sim->field, sim->width, sim->height, e);
  int x_mask = p.width - 1, y_mask = p.height - 1;
  int x = (u - e) & x_mask, y = (v - e) & y_mask, old = wg_plane_at (&n, x, y);
  int near[] = { wg_plane_at (&p, u - 1, v - 1), wg_plane_at (&p, u, v - 1),
                 wg_plane_at (&p, u - 1, v), wg_plane_at (&p, u, v) };
  int sum =
      add (lines, _ ("Neighbours"), near[0] + near[1] + near[2] + near[3],
           "%c(%d,%d)…%c(%d,%d) = %d + %d + %d + %d", "BA"[e], (u - 1) & x_mask, (v - 1) & y_mask,
           "BA"[e], u & x_mask, v & y_mask, near[0], near[1], near[2], near[3]);
  g_autofree char *title =
      g_strdup_printf (_ ("Water table entry, the new %c(%d,%d)"), "AB"[e], x, y);

  add (lines, title, wg_water_table_at (sum - 2 * old), "water[512 + %d − 2 × %d] = water[%d]", sum,
       old, 512 + sum - 2 * old);
}

static int
explain_water (GArray *lines, const WgSim *sim, int x, int y)
{
  int e = (sim->parity + 1) & 1;
  WgPlane p = wg_plane (sim->field, sim->width, sim->height, 1 - e);
  int u = (x + e + 1) >> 1, v = (y + e + 1) >> 1;
  gboolean between_columns = (x + e) & 1, between_rows = (y + e) & 1;

  explain_cell (lines, sim, e, u, v);

  int left = explain_column (lines, &p, "BA"[e], u - between_columns, v, between_rows);
  int right = between_columns ? explain_column (lines, &p, "BA"[e], u, v, between_rows) : left;
  int index = 512 + left + right;
  int entry = sim->kind == WG_SIM_WET ? (sim->table[index] ^ 128) - 128 : sim->table[index];

  add (lines, _ ("Render table entry"), entry, "T[512 + %d + %d] = T[%d]", left, right, index);
  if (sim->kind == WG_SIM_WAVE)
    return entry;

  int column = (x + entry) & (sim->width - 1);
  return add (lines, _ ("Source texel"),
              sim->reads[WG_SIM_SOURCE]->indices[y * sim->width + column],
              "source(%d + %d, %d) = source(%d,%d)", x, entry, y, column, y);
}

static int
explain_fire (GArray *lines, const WgSim *sim, const WgImage *previous, int x, int y)
{
  WgFirePass pass = wg_fire_get_pass (sim, sim->pixels);
  const int taps[4][2] = { { -1, 0 }, { 0, 0 }, { 1, 0 }, { 0, 1 } };
  int heats[4];

  for (int i = 0; i < 4; i++)
    {
      int column = (x + taps[i][0]) & (sim->width - 1);
      int row = (y + pass.rising + taps[i][1]) & (sim->height - 1);
      int at = row * sim->width + column;

      heats[i] = add (lines,
                      sim->pixels[at] == previous->indices[at] ? _ ("Neighbour")
                                                               : _ ("Neighbour, drawn by a spark"),
                      sim->pixels[at], "heat(%d,%d)", column, row);
    }

  int sum = add (lines, _ ("Sum"), heats[0] + heats[1] + heats[2] + heats[3], "%d + %d + %d + %d",
                 heats[0], heats[1], heats[2], heats[3]);
  int heat = add (lines, _ ("Render table entry"), sim->table[sum],
                  "T[%d] = clamp((4 × %d + %d − 239) >> 4)", sum, sum, pass.render_heat);

  for (int i = 0; sim->stars && i < sim->n_live; i++)
    {
      const WgSlot *star = &sim->slots[i];

      if (star->type == WG_SPARK_STARS && !(sim->tags[i] & WG_TAG_OFF) &&
          star->y * sim->width + star->x == y * sim->width + x && heat < WG_STAR_THRESHOLD)
        heat = add (lines, _ ("Star"), star->a, _ ("%d < %d, so byte A of spark %d"), heat,
                    WG_STAR_THRESHOLD, i);
    }
  return heat;
}

static int
explain_ice (GArray *lines, const WgSim *sim, int x, int y)
{
  int x_mask = sim->width - 1, y_mask = sim->height - 1;
  int u = add (lines, _ ("Horizontal position"), sim->last_u & x_mask, "round(%.9g) mod %d",
               sim->properties[WG_SIM_U_POSITION], sim->width);
  int v = add (lines, _ ("Vertical position"), sim->last_v & y_mask, "round(%.9g) mod %d",
               sim->properties[WG_SIM_V_POSITION], sim->height);
  int glass_u = sim->drawn_move_ice ? u : 0, glass_v = sim->drawn_move_ice ? v : 0;
  int column = (x + glass_u) & x_mask, row = (y + glass_v) & y_mask;
  int shift =
      add (lines, _ ("Glass texel"), sim->drawn[WG_SIM_GLASS]->indices[row * sim->width + column],
           "glass(%d + %d, %d + %d) = glass(%d,%d)", x, glass_u, y, glass_v, column, row);

  column = (x + u - glass_u + shift) & x_mask;
  row = (y + v - glass_v) & y_mask;
  return add (lines, _ ("Source texel"),
              sim->drawn[WG_SIM_SOURCE]->indices[row * sim->width + column],
              "source(%d + %d + %d, %d + %d) = source(%d,%d)", x, u - glass_u, shift, y,
              v - glass_v, column, row);
}

static int
explain_index (GArray *lines, const WgSimFrame *frame, int x, int y)
{
  const WgSim *sim = frame->sim, *midway = frame->trace.midway;
  int actual = wg_stage_read_cell (WG_STAGE_RESULT, sim, x, y);

  if (sim->kind == WG_SIM_ANIMATION)
    return add (lines, _ ("Texel"), actual, "%s(%d,%d)",
                g_array_index (sim->spec->film, WgFilmFrame, sim->film_index).name, x, y);
  if (sim->frozen)
    return add (lines, _ ("Source texel, copied once"),
                sim->reads[WG_SIM_SOURCE]->indices[y * sim->width + x], "source(%d,%d)", x, y);
  if (sim->drawn[WG_SIM_SOURCE] != NULL)
    return explain_ice (lines, sim, x, y);
  if (midway == NULL)
    return add (lines, _ ("Index"), actual, "%s", _ ("as loaded; no step has drawn it"));
  if (sim->kind == WG_SIM_FIRE)
    return explain_fire (lines, midway, frame->trace.previous, x, y);
  return explain_water (lines, midway, x, y);
}

GArray *
wg_sim_frame_explain (WgSimFrame *frame, int x, int y)
{
  const WgImage *picture = wg_sim_frame_get_image (frame, WG_STAGE_RESULT, FALSE);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (WgExplainLine));
  WgExplainLine last = { 0 };

  g_array_set_clear_func (lines, line_clear);
  if (x < 0 || x >= picture->width || y < 0 || y >= picture->height)
    return lines;

  if (picture->indices != NULL)
    {
      int index = explain_index (lines, frame, x, y);

      last =
          (WgExplainLine){ g_strdup (_ ("Palette entry")), g_strdup_printf ("palette[%d]", index),
                           NULL, picture->palette[index] };
    }
  else
    last = (WgExplainLine){ g_strdup (_ ("Texel")), g_strdup_printf ("(%d,%d)", x, y), NULL,
                            wg_image_get_colour (picture, x, y) };

  WgColour colour = last.value;
  last.result =
      g_strdup_printf ("#%02X%02X%02X", WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour));
  g_array_append_val (lines, last);
  return lines;
}
