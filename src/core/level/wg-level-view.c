#include "core/level/wg-level-view.h"

#include "base/wg-limits.h"
#include "core/level/wg-level-item.h"

#include <glib/gi18n.h>

/* The panel of the markers of a list is the last of these plus the list's number. */
enum
{
  PANEL_MODEL,
  PANEL_PLAN,
  PANEL_MARKERS,
};

#define NEAREST 2.0
#define BACKGROUND WG_RGB (38, 48, 66)
/* The plan's longer side has so many units of zoom, whatever the size of the level. */
#define PLAN_SIDE 4096
#define PLAN_HEADROOM 0.05
#define EYE_COLOUR WG_RGB (255, 255, 255)

static guint
list_scenery (WgLevel *level)
{
  const WgLevelLayer *layer;
  guint layers = 0;

  for (guint i = 0; (layer = wg_level_get_layer (level, i)) != NULL; i++)
    layers |= (guint) layer->is_scenery << i;
  return layers;
}

WgLevelViewSettings
wg_level_view_make_settings (WgLevel *level, WgModel *frame)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && frame != NULL, (WgLevelViewSettings){ NULL });

  return (WgLevelViewSettings){ level,
                                frame,
                                wg_level_get_mode (level, 0),
                                *wg_level_get_start (level),
                                WG_NO_ITEM,
                                .layers = list_scenery (level),
                                .brightness = 1,
                                .cut = INFINITY };
}

static WgProjection
project (const WgLevelViewSettings *view, const WgCamera *camera, WgRect area)
{
  WgBox bounds = wg_model_get_bounds (view->frame);
  WgEye eye = wg_camera_get_eye (camera);

  wg_box_add (&bounds, wg_level_get_extent (view->level)->mins);
  wg_box_add (&bounds, wg_level_get_extent (view->level)->maxs);

  double radius = fmax (wg_box_get_radius (&bounds), 1),
         away = wg_vector_length (wg_vector_subtract (eye.position, wg_box_get_centre (&bounds)));
  double focal = view->field_of_view > 0 ? area.width / 2.0 / tan (view->field_of_view * G_PI / 360)
                                         : MAX (area.width, area.height) / 2.0;
  return wg_projection_look (&eye, fmax (NEAREST, (away - radius) / 2),
                             2 * (away + radius + NEAREST), area.width / 2.0, area.height / 2.0,
                             focal);
}

/* Returns the box that the plan shows, and sets the units of zoom in a unit of the level. */
static WgBox
measure_plan (const WgLevelViewSettings *view, double *scale)
{
  WgBox box = *wg_level_get_extent (view->level);
  WgVector size = wg_vector_subtract (box.maxs, box.mins);
  double side = fmax (fmax (size.x, size.y), 1), headroom = fmax (PLAN_HEADROOM * size.z, 16);

  box.maxs = (WgVector){ fmax (box.maxs.x, box.mins.x + side / PLAN_SIDE),
                         fmax (box.maxs.y, box.mins.y + side / PLAN_SIDE),
                         view->cut < box.maxs.z ? view->cut : box.maxs.z + headroom };
  box.mins.z = fmin (box.mins.z, box.maxs.z) - headroom;
  *scale = PLAN_SIDE / side;
  return box;
}

WgSpot
wg_level_view_find_in_plan (const WgLevelViewSettings *view, WgVector point)
{
  g_return_val_if_fail (view != NULL, WG_NO_SPOT);

  double scale;
  WgBox box = measure_plan (view, &scale);
  double down =
      view->frame->axes == WG_AXES_Z_UP_LEFT_HANDED ? point.y - box.mins.y : box.maxs.y - point.y;

  return (WgSpot){ PANEL_PLAN, CLAMP ((point.x - box.mins.x) * scale, 0, PLAN_SIDE),
                   CLAMP (down * scale, 0, PLAN_SIDE) };
}

static WgProjection
project_plan (WgCanvas *canvas, const WgLevelViewSettings *view, WgRect area)
{
  double scale;
  WgBox box = measure_plan (view, &scale);
  WgFrame frame = wg_canvas_add_frame (canvas, area, (box.maxs.x - box.mins.x) * scale,
                                       (box.maxs.y - box.mins.y) * scale);

  return wg_projection_cut_plan (&frame, &box, view->frame->axes);
}

/* The plan shows where the camera stands, as the two edges of what it sees. */
static void
add_eye (WgCanvas *canvas, const WgLevelViewSettings *view, const WgProjection *projection)
{
  const WgCamera *camera = canvas->has_camera ? &canvas->camera : &view->home;
  WgFacets *lines = wg_facets_new (wg_canvas_get_area (canvas), projection);
  double scale, length = wg_canvas_scale (canvas, 18) / projection->rows[0][0];
  float from[] = { camera->position.x, camera->position.y, measure_plan (view, &scale).mins.z };

  for (int i = 0; i < 4; i++)
    {
      WgVector way = wg_vector_facing (camera->yaw + (i % 2 ? 0.6 : -0.6), 0);

      wg_facets_add_line (
          lines, from, (float[]){ from[0] + length * way.x, from[1] + length * way.y, from[2] },
          i < 2 ? WG_RGB (0, 0, 0) : EYE_COLOUR, wg_canvas_scale (canvas, i < 2 ? 5 : 2), 1);
    }
  wg_drawing_add_facets (canvas->drawing, lines);
}

/* Returns the layers that are drawn, borrowed, from the bottom up. */
static GPtrArray *
list_layers (const WgLevelViewSettings *view)
{
  GPtrArray *layers = g_ptr_array_new ();
  const WgLevelLayer *layer;

  for (guint i = 0; (layer = wg_level_get_layer (view->level, i)) != NULL; i++)
    if ((view->layers >> i & 1) && (view->is_plan || !layer->is_for_plan))
      g_ptr_array_add (layers, (gpointer) layer);
  if (view->changes != NULL)
    g_ptr_array_add (layers, (gpointer) view->changes);
  return layers;
}

/* Each group of keys has a line of its own. */
static void
add_legend (WgCanvas *canvas, const WgLevelViewSettings *view, const GPtrArray *layers)
{
  const char *const names[] = { _ ("Base repeats"), _ ("Macro repeats: double"),
                                _ ("Detail repeats: dark") };
  const WgColour colours[] = { WG_BASE_GRID_COLOUR, WG_MACRO_GRID_COLOUR, WG_DETAIL_GRID_COLOUR };
  gsize n_grids = view->mode->style.mode != WG_DRAW_UV           ? 0
                  : WG_LEVEL_GET_CLASS (view->level)->has_layers ? G_N_ELEMENTS (names)
                                                                 : 1;
  int margin = wg_canvas_scale (canvas, 8), line = wg_canvas_get_line_height (canvas);
  int x = margin, y = margin;

  for (gsize i = 0; i < n_grids; i++)
    x += wg_canvas_add_key (canvas, names[i], x, y, colours[i]) + line / 2;
  if (view->mode->legend != NULL)
    x += wg_canvas_add_key (canvas, view->mode->legend, x, y, WG_MARKED_COLOUR);
  y += x > margin ? line + margin / 2 : 0;
  for (guint i = 0; i < layers->len; i++)
    {
      const GArray *keys = ((const WgLevelLayer *) layers->pdata[i])->keys;

      for (guint j = 0; j < keys->len; j++, y += line + margin / 2)
        wg_canvas_add_key (canvas, g_array_index (keys, WgLevelKey, j).text, margin, y,
                           g_array_index (keys, WgLevelKey, j).colour);
    }
}

/* The eye of a plan looks straight down. */
static WgModel *
arrange (const WgCanvas *canvas, const WgLevelViewSettings *view)
{
  WgLevelClass *class = WG_LEVEL_GET_CLASS (view->level);
  WgLevelArrangement arrangement = {
    view->layers, view->key, { { .z = WG_MAX_COORDINATE }, { .z = -1 }, { .y = -1 }, { 1 } }
  };

  if (class->arrange == NULL)
    return wg_model_ref (view->frame);
  if (!view->is_plan)
    arrangement.eye = wg_camera_get_eye (&canvas->camera);

  WgModel *copy = wg_model_copy (view->frame);
  class->arrange (view->level, copy, &arrangement);
  return copy;
}

static void
add_highlight (WgWorld *world, const WgLevelViewSettings *view, int scale)
{
  g_autoptr (WgOverlay) moved =
      wg_level_get_list (view->level, view->selected.list)->is_arranged
          ? wg_level_highlight_item (view->level, world->model, view->selected)
          : NULL;

  wg_world_add_overlay (world, moved ?: view->highlight, scale);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgLevelViewSettings *view = subject;
  WgRect area = wg_canvas_get_area (canvas);
  WgProjection projection =
      view->is_plan
          ? project_plan (canvas, view, area)
          : project (view, (WgCamera[]){ wg_canvas_use_camera (canvas, &view->home) }, area);
  g_autoptr (WgModel) model = arrange (canvas, view);
  WgWorld *world = wg_world_new (area, &projection, model, canvas->reduction,
                                 WG_LEVEL_GET_CLASS (view->level)->background ?: BACKGROUND);
  g_autoptr (GPtrArray) layers = list_layers (view);
  WgDrawStyle style = view->mode->style;

  style.brightness = view->brightness;
  wg_world_paint (world, &style);
  for (guint i = 0; i < layers->len; i++)
    wg_world_add_overlay (world, ((const WgLevelLayer *) layers->pdata[i])->overlay,
                          canvas->theme.scale);
  if (view->highlight != NULL)
    add_highlight (world, view, canvas->theme.scale);
  wg_drawing_add_world (canvas->drawing, world);

  if (view->is_plan)
    wg_canvas_add_lattice (canvas, PANEL_PLAN, &wg_canvas_find_frame (canvas, -1, -1)->placement);
  wg_canvas_add_model (canvas, PANEL_MODEL, model, &projection, area);
  for (guint i = 0; i < layers->len; i++)
    {
      const WgLevelLayer *layer = layers->pdata[i];

      if (layer->list != WG_NO_LIST)
        wg_canvas_add_overlay (canvas, PANEL_MARKERS + layer->list, layer->overlay);
    }
  if (view->is_plan)
    add_eye (canvas, view, &projection);
  add_legend (canvas, view, layers);
}

WgLevelItem
wg_level_view_identify (const WgLevelViewSettings *view, const WgSpot *spot)
{
  g_return_val_if_fail (view != NULL && spot != NULL, WG_NO_ITEM);

  if (spot->panel >= PANEL_MARKERS)
    return (WgLevelItem){ spot->panel - PANEL_MARKERS, spot->y };
  return spot->panel == PANEL_MODEL ? wg_level_identify (view->level, &spot->hit) : WG_NO_ITEM;
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgLevelViewSettings *view = subject;
  WgLevelClass *class = WG_LEVEL_GET_CLASS (view->level);
  WgLevelItem item = wg_level_view_identify (view, &spot);
  const WgVector *at = &spot.hit.point;

  if (item.row < 0)
    return;
  wg_probe_add (line, _ (wg_level_get_list (view->level, item.list)->noun), "%d", item.row);
  if (class->probe != NULL)
    class->probe (view->level, view->frame, item, &spot.hit, line);
  if (view->mode->legend != NULL && spot.panel == PANEL_MODEL)
    wg_probe_add (line, view->mode->legend, "%s",
                  spot.hit.marks & view->mode->style.mark ? _ ("yes") : _ ("no"));
  wg_probe_add (line, _ ("Position"), "%ld, %ld, %ld", lrint (at->x), lrint (at->y), lrint (at->z));
  if (!view->is_plan && spot.panel == PANEL_MODEL)
    wg_probe_add (line, _ ("Depth"), "%.0f", spot.hit.distance);
}

const WgView wg_level_view = { "level", compose, probe };

static gboolean
has_face (const WgLevelViewSettings *view)
{
  return view->selected.list == WG_LEVEL_FACES && view->selected.row != WG_NO_FACE;
}

static void
compose_face (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgLevelViewSettings *view = subject;
  WgLevelClass *class = WG_LEVEL_GET_CLASS (view->level);

  if (has_face (view) && class->compose_face != NULL)
    class->compose_face (view->level, view->frame, view->selected.row, canvas);
}

static void
probe_face (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgLevelViewSettings *view = subject;

  if (has_face (view))
    wg_probe_add (line, _ (wg_level_get_list (view->level, WG_LEVEL_FACES)->noun), "%d",
                  view->selected.row);
}

const WgView wg_level_face_view = { "face", compose_face, probe_face };
