/* The wave image in the file's order of rows, with the cells that the tiles' UVs cut it into. */
#include "bsp/water/wg-water-views.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_CELLS 256 /* along a side */
#define MARK_SIDE 7    /* texels of the overlay a cell */
#define SHARED_COLOUR WG_RGB (255, 140, 0)
#define UNUSED_COLOUR WG_RGB (96, 96, 100)

static int
to_texel (float fraction, int side)
{
  return lrintf (fmaxf (-1, fminf (fraction, 2)) * side);
}

WgRect
wg_water_view_locate_cell (const WgWaterViewSettings *view, const WgWaterTile *tile)
{
  const WgImage *waves = view->water->waves;
  int width = waves != NULL ? waves->width : WG_WAVE_SIDE,
      height = waves != NULL ? waves->height : WG_WAVE_SIDE;
  int left = to_texel (tile->uv_min[0], width), right = to_texel (tile->uv_max[0], width);
  int top = to_texel (tile->uv_min[1], height), bottom = to_texel (tile->uv_max[1], height);

  if (tile->n_triangles == 0)
    return (WgRect){ 0 };
  return (WgRect){ left, view->options.v_from_last_row ? height - bottom : top,
                   MAX (1, right - left), MAX (1, bottom - top) };
}

GArray *
wg_water_view_list_tiles (const WgWaterViewSettings *view, int x, int y)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (WgWaterPlace));

  for (WgWaterPlace place = { 0 }; place.body < (int) view->water->n_bodies; place.body++)
    for (place.tile = 0; place.tile < (int) view->water->bodies[place.body].tiles->len;
         place.tile++)
      if (wg_rect_contains (
              wg_water_view_locate_cell (view, wg_water_map_get_tile (view->water, place)), x, y))
        g_array_append_val (places, place);
  return places;
}

/* The chosen body's uv_scale, or else the first that makes a grid; 0 if none does. */
static float
choose_step (const WgWaterViewSettings *view)
{
  for (guint i = 0; i < view->water->n_bodies; i++)
    {
      float step = view->water->bodies[(MAX (view->chosen.body, 0) + i) % view->water->n_bodies]
                       .record.uv_scale;

      if (step >= 1.0F / MOST_CELLS && step <= 1)
        return step;
    }
  return 0;
}

/* A tile counts for the cell that holds the middle of its UVs. */
static guint *
count_users (const WgWaterMap *water, float step, int side)
{
  guint *counts = g_new0 (guint, (gsize) side * side);

  for (const WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
    for (guint i = 0; i < body->tiles->len; i++)
      {
        const WgWaterTile *tile = &g_array_index (body->tiles, WgWaterTile, i);
        float column = (tile->uv_min[0] + tile->uv_max[0]) / 2 / step,
              row = (tile->uv_min[1] + tile->uv_max[1]) / 2 / step;

        if (tile->n_triangles > 0 && column >= 0 && column < side && row >= 0 && row < side)
          counts[(int) row * side + (int) column]++;
      }
  return counts;
}

/* A dot for a cell that no tile uses, and a cross for one that several share. */
static WgColour
paint_mark (guint n_users, int x, int y)
{
  int across = ABS (x - MARK_SIDE / 2), down = ABS (y - MARK_SIDE / 2);

  if (n_users == 0)
    return MAX (across, down) <= 1 ? UNUSED_COLOUR : 0;
  return n_users > 1 && across == down && across < MARK_SIDE / 2 ? SHARED_COLOUR : 0;
}

static void
add_key (WgCanvas *canvas, const guint *totals)
{
  g_autofree char *unused = g_strdup_printf (_ ("Dot, no tile: %u"), totals[0]),
                  *single = g_strdup_printf (_ ("Unmarked, one tile: %u"), totals[1]),
                  *shared = g_strdup_printf (_ ("Cross, several tiles: %u"), totals[2]);
  int line = wg_canvas_get_line_height (canvas), x = line / 2, y = canvas->drawing->height - line;

  x += wg_canvas_add_key (canvas, unused, x, y, UNUSED_COLOUR) + line / 2;
  x += wg_canvas_add_key (canvas, shared, x, y, SHARED_COLOUR) + line / 2;
  wg_canvas_add_key (canvas, single, x, y, canvas->theme.background);
}

static void
add_use (WgCanvas *canvas,
         const WgWaterViewSettings *view,
         const WgFrame *frame,
         WgRect sheet,
         float step,
         int side)
{
  g_autofree guint *counts = count_users (view->water, step, side);
  g_autoptr (WgImage) marks = wg_image_new_rgba (side * MARK_SIDE, side * MARK_SIDE);
  double width = frame->width * frame->placement.zoom_x,
         height = frame->height * frame->placement.zoom_y;
  gboolean flipped = view->options.v_from_last_row;
  guint totals[3] = { 0 };

  for (int i = 0; i < side * side; i++)
    totals[MIN (counts[i], 2)]++;
  for (int y = 0; y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        guint count =
            counts[(flipped ? side - 1 - y / MARK_SIDE : y / MARK_SIDE) * side + x / MARK_SIDE];

        marks->colours[(gsize) y * marks->width + x] =
            paint_mark (count, x % MARK_SIDE, y % MARK_SIDE);
      }

  WgLayerStyle style = WG_LAYER_STYLE_PLAIN;
  style.use_alpha = TRUE;
  wg_drawing_add_image (
      canvas->drawing, marks,
      &(WgPlacement){ frame->placement.x,
                      frame->placement.y + (flipped ? height * (1 - (double) side * step) : 0),
                      width * step / MARK_SIDE, height * step / MARK_SIDE },
      &sheet, &style);
  if (!view->options.small)
    add_key (canvas, totals);
}

static void
add_grid (WgCanvas *canvas,
          const WgWaterViewSettings *view,
          const WgFrame *frame,
          WgRect sheet,
          float step,
          int side)
{
  int thin = wg_canvas_scale (canvas, 1);

  for (int i = 1; i < side && frame->width * frame->placement.zoom_x * step >= 4 * thin; i++)
    {
      double across = (double) i * step, down = view->options.v_from_last_row ? 1 - across : across;
      int x = ceil (frame->placement.x + across * frame->width * frame->placement.zoom_x - 0.5);
      int y = ceil (frame->placement.y + down * frame->height * frame->placement.zoom_y - 0.5);

      wg_drawing_add_rectangle (canvas->drawing, (WgRect){ x, sheet.y, thin, sheet.height }, &sheet,
                                WG_RGB (40, 44, 52));
      wg_drawing_add_rectangle (canvas->drawing, (WgRect){ sheet.x, y, sheet.width, thin }, &sheet,
                                WG_RGB (40, 44, 52));
    }
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgWaterViewSettings *view = subject;
  WgImage *waves = view->water->waves;
  WgRect area = wg_canvas_get_area (canvas);

  if (waves == NULL)
    {
      wg_canvas_add_label (canvas, _ ("This map has no WAVE_DATA."), area.width / 2,
                           area.height / 2, WG_ALIGN_CENTRE, canvas->theme.dim_text, NULL);
      return;
    }

  float step = choose_step (view);
  int side = step > 0 ? ceilf (1 / step - 1e-3F) : 0, thin = wg_canvas_scale (canvas, 1);
  if (view->options.cell_use && !view->options.small)
    area.height = MAX (1, area.height - wg_canvas_get_line_height (canvas) - 4 * thin);

  WgFrame frame = wg_canvas_add_frame (canvas, area, waves->width, waves->height);
  WgRect sheet = wg_rect_intersect (
      area, wg_placement_cover (&frame.placement, (WgRect){ 0, 0, waves->width, waves->height }));
  WgLayerStyle style = WG_LAYER_STYLE_PLAIN;
  style.channel = view->options.channel;
  wg_canvas_add_panel (canvas, WG_PANEL_WAVES, waves, &frame.placement, &area, &style);
  if (side > 0 && view->options.cells)
    add_grid (canvas, view, &frame, sheet, step, side);
  if (side > 0 && view->options.cell_use)
    add_use (canvas, view, &frame, sheet, step, side);

  const WgWaterTile *tile = wg_water_map_get_tile (view->water, view->chosen);
  if (tile != NULL && tile->n_triangles > 0)
    {
      WgRect cell = wg_placement_cover (&frame.placement, wg_water_view_locate_cell (view, tile));

      wg_drawing_add_outline (canvas->drawing, cell, 4 * thin, &area, WG_RGB (0, 0, 0));
      wg_drawing_add_outline (canvas->drawing, wg_rect_grow (cell, thin), 2 * thin, &area,
                              WG_RGB (255, 228, 64));
    }
  else
    wg_canvas_mark (canvas, settings->texel);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgWaterViewSettings *view = subject;
  const WgImage *waves = view->water->waves;

  if (spot.panel != WG_PANEL_WAVES || waves == NULL ||
      !wg_rect_contains ((WgRect){ 0, 0, waves->width, waves->height }, spot.x, spot.y))
    return;

  g_autoptr (GArray) users = wg_water_view_list_tiles (view, spot.x, spot.y);
  WgColour colour = wg_image_get_colour (waves, spot.x, spot.y);
  wg_probe_add (line, "x", "%d", spot.x);
  wg_probe_add (line, "y", "%d", spot.y);
  wg_probe_add (line, _ ("green"), "%u", WG_GREEN (colour));
  wg_probe_add (line, _ ("blue"), "%u", WG_BLUE (colour));
  wg_probe_add (line, _ ("tiles"), "%u", users->len);
}

const WgView wg_wave_sheet_view = { "wave sheet", compose, probe };
