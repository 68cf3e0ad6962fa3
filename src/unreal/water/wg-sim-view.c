#include "unreal/water/wg-sim-view.h"

#include <glib/gi18n.h>

#define FILM_CELL 64
#define FILM_GAP 8
#define MARKER_COLOUR WG_RGB (255, 214, 10)
#define MARKER_OFF_COLOUR WG_RGB (150, 150, 150)
#define MARKER_CHOSEN_COLOUR WG_RGB (255, 64, 160)

int
wg_sim_scene_get_stage (const WgSimScene *scene)
{
  g_return_val_if_fail (scene != NULL && scene->frame != NULL, WG_STAGE_RESULT);

  if (scene->stage == WG_ALL_STAGES)
    return scene->is_comparing ? WG_STAGE_RESULT : WG_ALL_STAGES;
  return wg_sim_frame_has_stage (scene->frame, scene->stage) &&
                 (!scene->is_comparing || wg_stage_can_be_compared (scene->stage))
             ? scene->stage
             : WG_STAGE_RESULT;
}

static WgImage *
get_image (const WgSimScene *scene, int panel)
{
  if (panel >= 0 && panel < WG_N_STAGES)
    return wg_sim_frame_get_image (
        scene->frame, panel, scene->relief && !scene->is_comparing && wg_stage_is_plane (panel));
  if (!scene->is_comparing || scene->check == NULL)
    return NULL;

  int stage = wg_sim_scene_get_stage (scene);
  return panel == WG_PANEL_THEIRS       ? scene->check->stages[stage].theirs
         : panel == WG_PANEL_DIFFERENCE ? scene->check->stages[stage].mask
                                        : NULL;
}

gboolean
wg_sim_scene_find_pixel (const WgSimScene *scene, WgSpot spot, int *x, int *y)
{
  g_return_val_if_fail (scene != NULL, FALSE);

  const WgImage *image = scene->frame != NULL ? get_image (scene, spot.panel) : NULL;

  if (image == NULL || spot.x < 0 || spot.y < 0 || spot.x >= image->width ||
      spot.y >= image->height)
    return FALSE;
  *x = spot.x * scene->frame->sim->width / image->width;
  *y = spot.y * scene->frame->sim->height / image->height;
  return TRUE;
}

/* Returns the same place in another panel. */
static WgSpot
translate (const WgSimScene *scene, WgSpot spot, int panel)
{
  const WgImage *image = get_image (scene, panel);
  int x, y;

  if (image == NULL || !wg_sim_scene_find_pixel (scene, spot, &x, &y))
    return WG_NO_SPOT;
  return (WgSpot){ panel, x * image->width / scene->frame->sim->width,
                   y * image->height / scene->frame->sim->height };
}

static int
list_panels (const WgSimScene *scene, int panels[WG_N_STAGES])
{
  int count = 0, stage = wg_sim_scene_get_stage (scene);

  if (stage == WG_ALL_STAGES)
    {
      for (; count < (int) scene->frame->n_stages; count++)
        panels[count] = scene->frame->stages[count];
      return count;
    }
  panels[count++] = stage;
  if (scene->is_comparing)
    {
      panels[count++] = WG_PANEL_THEIRS;
      panels[count++] = WG_PANEL_DIFFERENCE;
    }
  else if (scene->beside_result && stage != WG_STAGE_RESULT)
    panels[count++] = WG_STAGE_RESULT;
  return count;
}

static const char *
get_title (const WgSimScene *scene, int panel)
{
  if (!scene->is_comparing)
    return wg_stage_get_title (panel);
  if (panel == WG_PANEL_DIFFERENCE)
    return _ ("Difference");
  if (scene->their_title == NULL)
    return panel == WG_PANEL_THEIRS ? _ ("Yours") : _ ("Ours");
  return panel == WG_PANEL_THEIRS ? scene->their_title
                                  : wg_engine_get_title (scene->frame->state->engine);
}

static char *
describe_count (const WgSimScene *scene)
{
  int stage = wg_sim_scene_get_stage (scene);
  guint count = scene->check->stages[stage].count;

  if (count == 0)
    return g_strdup (_ ("No difference"));
  return g_strdup_printf (scene->check->stages[stage].in_colour
                              ? ngettext ("%u pixel differs", "%u pixels differ", count)
                              : ngettext ("%u byte differs", "%u bytes differ", count),
                          count);
}

/* It keeps the place of a picture that their side does not have at this step. */
static void
add_placeholder (WgCanvas *canvas, const WgSimScene *scene, int panel, WgRect cell)
{
  WgStepOutcome outcome = scene->check != NULL ? scene->check->outcome : WG_STEP_ABSENT;
  int line = wg_canvas_get_line_height (canvas), middle = cell.x + cell.width / 2,
      top = cell.y + cell.height / 2 - line;

  wg_canvas_add_label (canvas, get_title (scene, panel), middle, top, WG_ALIGN_CENTRE,
                       canvas->theme.text, &cell);
  if (scene->check != NULL)
    wg_canvas_add_label (canvas,
                         panel == WG_PANEL_DIFFERENCE    ? _ ("Nothing to compare")
                         : outcome == WG_STEP_ABSENT     ? _ ("No file for this step")
                         : outcome == WG_STEP_UNREADABLE ? _ ("The file cannot be read")
                                                         : _ ("The file lacks this stage"),
                         middle, top + line, WG_ALIGN_CENTRE, canvas->theme.dim_text, &cell);
}

static gboolean
is_marked (const WgSimScene *scene, const WgSlotRow *row)
{
  return row->id != 0 && (scene->markers || row->id == scene->chosen_slot);
}

guint32
wg_sim_scene_find_slot (const WgSimScene *scene, int x, int y, int radius)
{
  g_return_val_if_fail (scene != NULL, 0);

  g_autoptr (GArray) rows = wg_sim_frame_list_slots (scene->frame);
  guint32 nearest = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const WgSlotRow *row = &g_array_index (rows, WgSlotRow, i);
      int distance = MAX (ABS (row->x - x), ABS (row->y - y));

      if (is_marked (scene, row) && distance <= radius)
        {
          radius = distance;
          nearest = row->id;
        }
    }
  return nearest;
}

/* One that runs is a cross, and one that is off is a dash. The chosen one is larger. */
static void
add_markers (WgCanvas *canvas, const WgSimScene *scene, const GArray *rows)
{
  const WgFrame *frame = &g_array_index (canvas->frames, WgFrame, canvas->frames->len - 1);
  int thin = wg_canvas_scale (canvas, 1);

  for (guint i = 0; i < rows->len; i++)
    {
      const WgSlotRow *row = &g_array_index (rows, WgSlotRow, i);

      if (!is_marked (scene, row))
        continue;

      gboolean chosen = row->id == scene->chosen_slot;
      WgRect pixel = wg_placement_cover (&frame->placement, (WgRect){ row->x, row->y, 1, 1 });
      int arm = (chosen ? 9 : 4) * thin, x = pixel.x + pixel.width / 2 - thin,
          y = pixel.y + pixel.height / 2 - thin;
      WgRect bars[] = { { x - arm, y, 2 * (arm + thin), 2 * thin },
                        { x, y - arm, 2 * thin, 2 * (arm + thin) } };
      for (int bar = 0; bar < (row->off ? 1 : 2); bar++)
        wg_drawing_add_rectangle (canvas->drawing, wg_rect_grow (bars[bar], thin), &frame->area,
                                  WG_RGB (0, 0, 0));
      for (int bar = 0; bar < (row->off ? 1 : 2); bar++)
        wg_drawing_add_rectangle (canvas->drawing, bars[bar], &frame->area,
                                  chosen     ? MARKER_CHOSEN_COLOUR
                                  : row->off ? MARKER_OFF_COLOUR
                                             : MARKER_COLOUR);
    }
}

/* Chooses the number of columns that lets the pictures be largest. */
static int
choose_columns (WgRect area, int count, const WgSim *sim)
{
  double best_zoom = 0;
  int best = 1;

  for (int columns = 1; columns <= count; columns++)
    {
      int rows = (count + columns - 1) / columns;
      double zoom = MIN ((double) area.width / columns / sim->width,
                         (double) area.height / rows / sim->height);

      if (zoom > best_zoom)
        {
          best_zoom = zoom;
          best = columns;
        }
    }
  return best;
}

static void
add_caption (WgCanvas *canvas, const WgSimScene *scene, int panel, WgRect cell)
{
  const WgFrame *frame = &g_array_index (canvas->frames, WgFrame, canvas->frames->len - 1);
  gboolean advanced =
      !scene->is_comparing && panel != WG_STAGE_RESULT && panel == (int) scene->frame->advanced;
  g_autofree char *caption =
      panel == WG_PANEL_DIFFERENCE ? describe_count (scene) :
                                   /* Translators: the plane that the last step changed. */
          g_strdup_printf (advanced ? _ ("%s · advanced") : "%s", get_title (scene, panel));
  int top = MAX ((int) frame->placement.y, frame->area.y) - wg_canvas_get_line_height (canvas);

  wg_canvas_add_label (canvas, caption, MAX ((int) frame->placement.x, frame->area.x), top,
                       WG_ALIGN_START, advanced ? canvas->theme.accent : canvas->theme.text, &cell);
}

static void
add_stages (WgCanvas *canvas, WgRect area, const WgSimScene *scene, const WgViewSettings *settings)
{
  const WgSim *sim = scene->frame->sim;
  g_autoptr (GArray) rows =
      scene->markers || scene->chosen_slot != 0 ? wg_sim_frame_list_slots (scene->frame) : NULL;
  WgViewSettings plain = {
    .grid = settings->grid, .tile = settings->tile, .smooth = settings->smooth, .entry = WG_NO_INDEX
  };
  int panels[WG_N_STAGES], count = list_panels (scene, panels);
  int columns = choose_columns (area, count, sim), width = area.width / columns,
      height = area.height / ((count + columns - 1) / columns);
  int caption = count > 1 || panels[0] != WG_STAGE_RESULT ? wg_canvas_get_line_height (canvas) : 0,
      gap = count > 1 ? wg_canvas_scale (canvas, 3) : 0;

  if (count > 1)
    canvas->theme.margin = MIN (canvas->theme.margin, 3);
  for (int i = 0; i < count; i++)
    {
      WgRect cell = wg_rect_grow (
          (WgRect){ area.x + i % columns * width, area.y + i / columns * height, width, height },
          -gap);
      WgImage *image = get_image (scene, panels[i]);

      if (image == NULL)
        {
          add_placeholder (canvas, scene, panels[i], cell);
          continue;
        }
      wg_view_add_image (canvas,
                         (WgRect){ cell.x, cell.y + caption, cell.width, cell.height - caption },
                         panels[i], image, sim->width, sim->height, &plain, WG_NO_INDEX);
      if (caption > 0)
        add_caption (canvas, scene, panels[i], cell);
      if (rows != NULL)
        add_markers (canvas, scene, rows);
      wg_canvas_mark (canvas, translate (scene, scene->pinned, panels[i]));
    }
}

/* It shows as many frames as fit, turning a page at a time so that they keep still enough to be
 * clicked. */
static void
add_film (WgCanvas *canvas, WgRect strip, const WgSim *sim)
{
  const GArray *film = sim->spec->film;
  int side = wg_canvas_scale (canvas, FILM_CELL), pitch = side + wg_canvas_scale (canvas, FILM_GAP);
  int n_cells = CLAMP (strip.width / pitch, 1, (int) film->len),
      first = sim->film_index / n_cells * n_cells;
  int left = (strip.width - n_cells * pitch + wg_canvas_scale (canvas, FILM_GAP)) / 2;

  for (int k = first; k < MIN (first + n_cells, (int) film->len); k++)
    {
      WgImage *image = g_array_index (film, WgFilmFrame, k).picture;
      WgRect cell = { left + (k - first) * pitch, strip.y + wg_canvas_scale (canvas, 4), side,
                      side };
      gboolean current = k == (int) sim->film_index;
      g_autofree char *number = g_strdup_printf ("%d", k);

      if (image != NULL)
        {
          double zoom = (double) side / MAX (image->width, image->height);
          wg_canvas_add_panel (canvas, WG_PANEL_FILM + k, image,
                               &(WgPlacement){ cell.x + (side - image->width * zoom) / 2,
                                               cell.y + (side - image->height * zoom) / 2, zoom,
                                               zoom },
                               NULL, &WG_LAYER_STYLE_PLAIN);
        }
      if (current)
        wg_drawing_add_outline (canvas->drawing, wg_rect_grow (cell, wg_canvas_scale (canvas, 1)),
                                wg_canvas_scale (canvas, 2), NULL, canvas->theme.accent);
      wg_canvas_add_label (canvas, number, cell.x + side / 2,
                           cell.y + side + wg_canvas_scale (canvas, 4), WG_ALIGN_CENTRE,
                           current ? canvas->theme.accent : canvas->theme.dim_text, NULL);
    }
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgSimScene *scene = subject;
  WgRect area = wg_canvas_get_area (canvas);

  if (scene->frame == NULL)
    return;
  if (scene->frame->sim->kind == WG_SIM_ANIMATION)
    {
      int height =
          wg_canvas_scale (canvas, FILM_CELL + FILM_GAP) + wg_canvas_get_line_height (canvas);

      area.height = MAX (1, area.height - height);
      add_film (canvas, (WgRect){ 0, area.height, area.width, height }, scene->frame->sim);
    }
  add_stages (canvas, area, scene, settings);
}

static void
probe_film (GStrvBuilder *line, const WgSim *sim, guint index)
{
  if (sim->kind != WG_SIM_ANIMATION || index >= sim->spec->film->len)
    return;
  wg_probe_add (line, _ ("frame"), "%u", index);
  wg_probe_add (line, _ ("texture"), "%s",
                g_array_index (sim->spec->film, WgFilmFrame, index).name);
}

/* One line reads the same place in every panel on show. */
static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgSimScene *scene = subject;
  int panels[WG_N_STAGES] = { 0 }, x, y;

  if (scene->frame != NULL && spot.panel >= WG_PANEL_FILM)
    probe_film (line, scene->frame->sim, spot.panel - WG_PANEL_FILM);
  if (!wg_sim_scene_find_pixel (scene, spot, &x, &y))
    return;

  int count = list_panels (scene, panels), sign = panels[0] == WG_STAGE_DISPLACEMENT ? 128 : 0;
  wg_probe_add (line, "x", "%d", x);
  wg_probe_add (line, "y", "%d", y);
  for (int i = 0; i < count && panels[i] != WG_PANEL_DIFFERENCE; i++)
    {
      WgSpot there = translate (scene, spot, panels[i]);
      const WgImage *image = get_image (scene, there.panel);
      gboolean in_colour = image != NULL && image->indices == NULL &&
                           (there.panel >= WG_N_STAGES || there.panel == WG_STAGE_RESULT);

      if (image == NULL)
        continue;
      if (there.panel < WG_N_STAGES && !in_colour)
        wg_probe_add (line,
                      count == 1 && there.panel == WG_STAGE_RESULT ? _ ("index")
                                                                   : get_title (scene, there.panel),
                      "%d", wg_sim_frame_get_value (scene->frame, there.panel, there.x, there.y));
      else if (!in_colour)
        wg_probe_add (line, get_title (scene, there.panel), "%d",
                      (image->indices[there.y * image->width + there.x] ^ sign) - sign);
      if (in_colour || (there.panel == WG_STAGE_RESULT &&
                        (count <= 2 || (scene->check != NULL &&
                                        scene->check->stages[WG_STAGE_RESULT].in_colour))))
        wg_probe_add_colour (line, wg_image_get_colour (image, there.x, there.y));
    }
}

const WgView wg_sim_view = { "simulation", compose, probe };
