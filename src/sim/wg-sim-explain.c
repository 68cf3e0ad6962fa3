/* "Explain this pixel": the calculation of a step, done again for one pixel and written out. */
#include "sim/wg-sim-frame.h"

#include "sim/wg-fire.h"
#include "sim/wg-ice.h"
#include "sim/wg-water-tables.h"

#include <glib/gi18n.h>

static void
line_clear (gpointer data)
{
  WgExplainLine *line = data;

  g_free (line->title);
  g_free (line->formula);
  g_free (line->result);
}

/* Returns `value`, so that the number that is shown is the number that is used. */
static int G_GNUC_PRINTF (4, 5)
    add (GArray *lines, const char *title, double value, const char *format, ...)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  WgExplainLine line = { g_strdup (title), NULL,
                         g_strdup (g_ascii_formatd (digits, sizeof digits, "%.10g", value)),
                         CLAMP (value, G_MININT, G_MAXINT) };
  va_list args;

  va_start (args, format);
  line.formula = g_strdup_vprintf (format, args);
  va_end (args);
  g_array_append_val (lines, line);
  return line.value;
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
explain_column (GArray *lines,
                const WgSim *sim,
                const WgPlane *p,
                char name,
                int u,
                int v,
                gboolean between_rows)
{
  if (!between_rows)
    return explain_slope (lines, p, name, u, v);

  int above = explain_slope (lines, p, name, u, v - 1);
  int below = explain_slope (lines, p, name, u, v);
  if (sim->rules->rounds_slopes_late)
    return add (lines, _ ("Sum of slopes"), above + below, "%d + %d", above, below);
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
explain_lighting (GArray *lines, const WgSim *sim, int index)
{
  WgLighting l = wg_water_calculate_lighting (sim, index);
  WgLightingRule rule = sim->rules->lighting;
  int wave_amp = sim->properties[WG_SIM_WAVE_AMP], range = sim->properties[WG_SIM_PHONG_RANGE];
  const char *precision =
      rule == WG_LIGHTING_SINGLE ? _ ("single precision") : _ ("double precision");
  g_autofree char *title = g_strdup_printf (_ ("Tilt, %s"), precision);

  add (lines, title, l.tilt,
       rule == WG_LIGHTING_RECIPROCALS ? "t = %d × f32(1/255) × (512 − %d) × f32(1/196)"
                                       : "t = %d / 255 × (512 − %d) / 196",
       wave_amp, index);
  add (lines, _ ("Normal"), l.normal, "n = t × 1.57075 / (|t| + 1) + π/2");
  add (lines, _ ("Diffuse light"), l.diffuse, "trunc(%d × cos(n − %.9g))", 256 - (range >> 1),
       l.light);
  add (lines, _ ("Reflection"), l.miss, "r = 2 × %s − %.9g − %.9g",
       rule == WG_LIGHTING_RECIPROCALS ? "f32(n)" : "n", l.light, l.view);
  add (lines, _ ("Highlight"), l.highlight,
       l.highlight != 0 ? "trunc((%1$.9g − |r|) × %2$d / %1$.9g)" : "max(%1$.9g − |r|, 0) × %2$d",
       l.size, 2 * range);
  return add (lines, _ ("Render table entry"), l.entry, "T[%d] = clamp(%d + %d)", index, l.diffuse,
              l.highlight);
}

static int
explain_water (GArray *lines, const WgSim *sim, int x, int y)
{
  int e = (sim->parity + 1) & 1;
  WgPlane p = wg_plane (sim->field, sim->width, sim->height, 1 - e);
  int u = (x + e + 1) >> 1, v = (y + e + 1) >> 1;
  gboolean between_columns = (x + e) & 1, between_rows = (y + e) & 1;

  explain_cell (lines, sim, e, u, v);

  int left = explain_column (lines, sim, &p, "BA"[e], u - between_columns, v, between_rows);
  int right = between_columns ? explain_column (lines, sim, &p, "BA"[e], u, v, between_rows) : left;
  int index, half = (left + right) / 2;

  if (!between_rows || !sim->rules->rounds_slopes_late)
    index = add (lines, _ ("Table index"), 512 + left + right, "512 + %d + %d", left, right);
  else if (between_columns)
    index = add (lines, _ ("Table index"), 512 + half, "512 + trunc((%d + %d) / 2)", left, right);
  else
    index = add (lines, _ ("Table index"), 512 + left, "512 + %d", left);
  if (sim->kind == WG_SIM_WAVE)
    return explain_lighting (lines, sim, index);

  int shift = add (lines, _ ("Render table entry"), wg_sim_get_table_entry (sim, index),
                   "T[%d] = clamp(trunc((%d − 511) × %d / 512))", index, index,
                   (int) sim->properties[WG_SIM_WAVE_AMP]);
  if (sim->width > 256)
    shift = add (lines, _ ("As an unsigned byte"), shift & 255, "%d & 255", shift);

  int column = (x + shift) & (sim->width - 1);
  return add (lines, _ ("Source texel"),
              sim->reads[WG_SIM_SOURCE]->indices[y * sim->width + column],
              "source(%d + %d, %d) = source(%d,%d)", x, shift, y, column, y);
}

static int
explain_fire (GArray *lines, const WgSim *sim, const WgImage *previous, int x, int y)
{
  const int taps[4][2] = { { -1, 0 }, { 0, 0 }, { 1, 0 }, { 0, 1 } };
  int rising = sim->properties[WG_SIM_RISING], heats[4];
  g_autoptr (WgSim) filtered = wg_sim_copy (sim);

  filtered->stars = FALSE;
  wg_fire_filter (filtered, wg_kernels_get_best ());
  for (int i = 0; i < 4; i++)
    {
      int column = (x + taps[i][0]) & (sim->width - 1);
      int row = (y + rising + taps[i][1]) & (sim->height - 1);
      int at = row * sim->width + column;
      /* Without bRising the engine keeps a copy of row 0 for the last row's lower tap. */
      gboolean is_result =
          sim->rules->filters_in_place && at < y * sim->width + x && (rising || row == y);
      const char *title = is_result ? _ ("Neighbour, already filtered")
                          : sim->pixels[at] == previous->indices[at]
                              ? _ ("Neighbour")
                              : _ ("Neighbour, drawn by a spark");

      heats[i] =
          add (lines, title, (is_result ? filtered : sim)->pixels[at], "heat(%d,%d)", column, row);
    }

  int sum = add (lines, _ ("Sum"), heats[0] + heats[1] + heats[2] + heats[3], "%d + %d + %d + %d",
                 heats[0], heats[1], heats[2], heats[3]);
  int heat = add (lines, _ ("Render table entry"), sim->table[sum],
                  "T[%d] = clamp((4 × %d + %d − 239) >> 4)", sum, sum,
                  (int) sim->properties[WG_SIM_RENDER_HEAT]);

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

static void
explain_panning (GArray *lines, const WgSim *sim, int axis)
{
  const double *values = sim->properties;
  WgIceSwing swing;

  if (!wg_ice_calculate_swing (sim, axis, &swing) || swing.function == NULL)
    return;
  add (lines, axis == 0 ? _ ("Horizontal swing") : _ ("Vertical swing"), swing.whole,
       sim->rules->pans_in_single ? "round(%g × %s(f32(%.9g × %g)))"
                                  : "round(f32(%g × %s(%.12g × %g)))",
       swing.reach, swing.function, swing.count, swing.rate);
  add (lines, wg_sim_property_get_info (WG_SIM_U_POSITION + axis)->name,
       values[WG_SIM_U_POSITION + axis], "f32(%.9g + %d)", values[WG_SIM_U_DISPLACE + axis],
       swing.whole);
}

/* `stepped` is the texture before any later edit, or NULL. */
static int
explain_ice (GArray *lines, const WgSim *sim, const WgSim *stepped, int x, int y)
{
  for (int axis = 0; axis < 2 && stepped != NULL; axis++)
    explain_panning (lines, stepped, axis);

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
    return explain_ice (lines, sim, midway, x, y);
  if (midway == NULL || sim->kind == WG_SIM_ICE)
    return add (lines, _ ("Index"), actual, "%s", _ ("as loaded; no step has drawn it"));
  if (sim->kind == WG_SIM_FIRE)
    return explain_fire (lines, midway, frame->trace.previous, x, y);
  return explain_water (lines, midway, x, y);
}

GArray *
wg_sim_frame_explain (WgSimFrame *frame, int x, int y)
{
  g_return_val_if_fail (frame != NULL, NULL);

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
