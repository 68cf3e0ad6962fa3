#include "core/level/wg-level-view.h"

#include "render/wg-facets-model.h"

#include <glib/gi18n.h>

#define PANEL 0
#define NEAREST 2.0
#define SKY WG_RGB (38, 48, 66)
#define SELECTED WG_RGB (255, 214, 64)

WgLevelViewSettings
wg_level_view_make_settings (WgLevel *level, WgModel *frame)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && frame != NULL, (WgLevelViewSettings){ NULL });

  return (WgLevelViewSettings){ level, frame, wg_level_get_mode (level, 0),
                                *wg_level_get_start (level), WG_NO_FACE };
}

/* The view takes a right angle across its longer side. */
static WgProjection
project (const WgModel *model, const WgCamera *camera, WgRect area)
{
  WgBox bounds = wg_model_get_bounds (model);
  WgEye eye = wg_camera_get_eye (camera);

  if (wg_box_is_empty (&bounds))
    bounds = (WgBox){ 0 };

  double radius = fmax (wg_box_get_radius (&bounds), 1),
         away = wg_vector_length (wg_vector_subtract (eye.position, wg_box_get_centre (&bounds)));
  return wg_projection_look (&eye, fmax (NEAREST, (away - radius) / 2),
                             2 * (away + radius + NEAREST), area.width / 2.0, area.height / 2.0,
                             MAX (area.width, area.height) / 2.0);
}

static void
add_legend (WgCanvas *canvas, const WgLevelViewSettings *view)
{
  const char *const names[] = { _ ("Base repeats"), _ ("Macro repeats: double"),
                                _ ("Detail repeats: dark") };
  const WgColour colours[] = { WG_BASE_GRID_COLOUR, WG_MACRO_GRID_COLOUR, WG_DETAIL_GRID_COLOUR };
  gsize n_grids = view->mode->style.mode != WG_DRAW_UV           ? 0
                  : WG_LEVEL_GET_CLASS (view->level)->has_layers ? G_N_ELEMENTS (names)
                                                                 : 1;
  int x = wg_canvas_scale (canvas, 8), y = x;

  for (gsize i = 0; i < n_grids; i++)
    x += wg_canvas_add_key (canvas, names[i], x, y, colours[i]) +
         wg_canvas_get_line_height (canvas) / 2;
  if (view->mode->legend != NULL)
    wg_canvas_add_key (canvas, view->mode->legend, x, y, WG_MARKED_COLOUR);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgLevelViewSettings *view = subject;
  WgRect area = wg_canvas_get_area (canvas);
  WgCamera camera = wg_canvas_use_camera (canvas, &view->home);
  WgProjection projection = project (view->frame, &camera, area);
  WgWorld *world = wg_world_new (area, &projection, view->frame, canvas->reduction, SKY);

  wg_world_paint (world, &view->mode->style);
  wg_drawing_add_world (canvas->drawing, world);
  wg_canvas_add_model (canvas, PANEL, view->frame, &projection, area);
  if (view->selected != WG_NO_FACE)
    {
      WgFacets *lines = wg_facets_new (area, &projection);

      wg_facets_outline_face (lines, view->frame, view->selected, SELECTED,
                              wg_canvas_scale (canvas, 2));
      wg_drawing_add_facets (canvas->drawing, lines);
    }
  wg_canvas_add_markers (canvas, view->frame, &projection, area);
  add_legend (canvas, view);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgLevelViewSettings *view = subject;
  WgLevelClass *class = WG_LEVEL_GET_CLASS (view->level);

  if (spot.panel != PANEL || spot.hit.face == WG_NO_FACE)
    return;
  wg_probe_add (line, _ ("Surface"), "%d", spot.hit.face);
  if (class->probe != NULL)
    class->probe (view->level, view->frame, &spot.hit, line);
  if (view->mode->legend != NULL)
    wg_probe_add (line, view->mode->legend, "%s",
                  spot.hit.marks & view->mode->style.mark ? _ ("yes") : _ ("no"));
  wg_probe_add (line, _ ("Depth"), "%.0f", spot.hit.distance);
}

const WgView wg_level_view = { "level", compose, probe };

static void
compose_face (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgLevelViewSettings *view = subject;
  WgLevelClass *class = WG_LEVEL_GET_CLASS (view->level);

  if (view->selected != WG_NO_FACE && class->compose_face != NULL)
    class->compose_face (view->level, view->frame, view->selected, canvas);
}

static void
probe_face (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgLevelViewSettings *view = subject;

  if (view->selected != WG_NO_FACE)
    wg_probe_add (line, _ ("Surface"), "%d", view->selected);
}

const WgView wg_level_face_view = { "face", compose_face, probe_face };
