/* Every body's tiles, from above or in 3D. */
#include "bsp/water/wg-water-model.h"
#include "bsp/water/wg-water-views.h"
#include "render/view/wg-rulers.h"
#include "render/wg-facets-model.h"

#include <glib/gi18n.h>
#include <math.h>

/* The longer side of the map, in units of zoom. */
#define CONTENT_SIDE 2048
/* One stray vertex must not shrink the rest to a dot. No Apex map comes near this. */
#define WORLD_LIMIT 1e6F
#define MOST_GRID_LINES 512
/* In radii of the sphere round the map. */
#define ORBIT_DISTANCE 3.0
#define HOME_YAW (G_PI_2 - 0.35)
#define HOME_PITCH (-0.65)
#define ON_SURFACE 1e-3
#define ON_TOP 1.0
#define INK WG_RGB (20, 30, 45)

typedef struct
{
  WgCanvas *canvas;
  const WgWaterViewSettings *view;
  WgFacets *facets;
  WgBox box;
  float lowest; /* of the bodies' heights */
  float highest;
} Map;

static WgColour
colour_height (const Map *map, float height)
{
  float share = map->highest > map->lowest
                    ? fmaxf (0, fminf ((height - map->lowest) / (map->highest - map->lowest), 1))
                    : 0;

  return WG_RGB (50 + 200 * share, 100 + 115 * share, 190 - 110 * share);
}

static void
include_point (Map *map, const float *point)
{
  if (fabsf (point[0]) < WORLD_LIMIT && fabsf (point[1]) < WORLD_LIMIT &&
      fabsf (point[2]) < WORLD_LIMIT)
    wg_box_add (&map->box, wg_vector (point));
}

static void
measure (Map *map)
{
  const WgWaterMap *water = map->view->water;

  for (const WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
    {
      for (guint i = 0; i < body->vertices->len; i++)
        include_point (map, g_array_index (body->vertices, WgWaterPoint, i).position);
      include_point (map, body->record.mins);
      include_point (map, body->record.maxs);
      if (fabsf (body->record.height) < WORLD_LIMIT)
        {
          map->lowest = fminf (map->lowest, body->record.height);
          map->highest = fmaxf (map->highest, body->record.height);
        }
    }
  if (wg_box_is_empty (&map->box))
    map->box = (WgBox){ 0 };

  WgVector margin = wg_vector_add_scaled (
      (WgVector){ 1, 1, 1 }, wg_vector_subtract (map->box.maxs, map->box.mins), 1.0 / 64);
  map->box =
      (WgBox){ wg_vector_subtract (map->box.mins, margin), wg_vector_add (map->box.maxs, margin) };
}

static WgMaterial
choose_material (const Map *map, const WgWaterBody *body, gboolean smooth)
{
  const WgWaterOptions *options = &map->view->options;
  WgImage *waves = map->view->water->waves;

  if (options->colouring == WG_COLOUR_BY_BODY)
    return (WgMaterial){ .colour = wg_theme_get_series_colour (body->index) };
  if (options->colouring == WG_COLOUR_BY_HEIGHT)
    return (WgMaterial){ .colour = colour_height (map, body->record.height) };
  if (options->colouring == WG_COLOUR_BY_VERTEX || waves == NULL)
    return (WgMaterial){ .flags = WG_MATERIAL_VERTEX_COLOURS };
  return (WgMaterial){
    .colour = WG_RGB (0, options->channel != WG_CHANNEL_BLUE ? 255 : 0,
                      options->channel != WG_CHANNEL_GREEN ? 255 : 0),
    .flags = smooth ? 0 : WG_MATERIAL_NEAREST,
    .base = { waves, .mapping = options->v_from_last_row ? (WgMapping){ { 1, -1 }, { 0, 1 } }
                                                         : WG_PLAIN_MAPPING },
  };
}

static WgModel *
make_model (const Map *map, gboolean smooth)
{
  const WgWaterMap *water = map->view->water;
  WgModel *model = wg_model_new (WG_AXES_Z_UP);

  for (const WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
    {
      WgMaterial material = choose_material (map, body, smooth);
      const WgWaterRecord *record = &body->record;
      g_autofree char *label =
          map->view->options.origins ? wg_water_body_dup_label (water, body) : NULL;

      wg_water_model_add_body (model, body, &material);
      if (label != NULL)
        wg_model_add_marker (model, label,
                             (WgVector){ record->origin[0], record->origin[1], record->height });
    }
  return model;
}

static void
add_line (
    const Map *map, const float *from, const float *to, WgColour colour, int width, double lift)
{
  wg_facets_add_line (map->facets, from, to, colour, wg_canvas_scale (map->canvas, width), lift);
}

static void
outline_triangle (
    const Map *map, const WgWaterBody *body, guint index, WgColour colour, int width, double lift)
{
  const guint *vertices = g_array_index (body->triangles, WgWaterTriangle, index).vertices;

  for (int i = 0; i < 3; i++)
    add_line (map, g_array_index (body->vertices, WgWaterPoint, vertices[i]).position,
              g_array_index (body->vertices, WgWaterPoint, vertices[(i + 1) % 3]).position, colour,
              width, lift);
}

/* Draws lines across the bounds, which divide them into `counts` columns and rows of `steps`. */
static void
add_lattice (const Map *map,
             const WgWaterRecord *record,
             const int *counts,
             const float *steps,
             WgColour colour,
             int width)
{
  for (int axis = 0; axis < 2; axis++)
    for (int i = 0; i <= MIN (counts[axis], MOST_GRID_LINES); i++)
      {
        float from[] = { record->mins[0], record->mins[1], record->height },
              to[] = { record->maxs[0], record->maxs[1], record->height };

        from[axis] = to[axis] = fminf (record->mins[axis] + i * steps[axis], record->maxs[axis]);
        add_line (map, from, to, colour, width, ON_SURFACE);
      }
}

static void
add_cross (const Map *map, const float *at, float arm, WgColour colour, int width, double lift)
{
  add_line (map, (float[]){ at[0] - arm, at[1], at[2] }, (float[]){ at[0] + arm, at[1], at[2] },
            colour, width, lift);
  add_line (map, (float[]){ at[0], at[1] - arm, at[2] }, (float[]){ at[0], at[1] + arm, at[2] },
            colour, width, lift);
}

static void
add_layers (const Map *map, const WgWaterBody *body)
{
  const WgWaterOptions *options = &map->view->options;
  const WgWaterRecord *record = &body->record;
  gboolean chosen = map->view->chosen.body == (int) body->index && map->view->chosen.tile < 0;

  if (options->grid && body->columns > 0)
    add_lattice (map, record, (int[]){ body->columns, body->rows },
                 (float[]){ record->node_size, record->node_size }, WG_RGB (128, 130, 138), 1);
  for (guint i = 0; options->wireframe && i < body->triangles->len; i++)
    outline_triangle (map, body, i, INK, 1, ON_SURFACE);
  for (guint i = 0; options->centres && i < body->tiles->len; i++)
    add_cross (map, g_array_index (body->tiles, WgWaterTile, i).centre.position,
               body->columns > 0 ? record->node_size / 5 : 100, WG_RGB (200, 30, 50), 1,
               ON_SURFACE);
  if (options->bounds || chosen)
    add_lattice (map, record, (int[]){ 1, 1 }, (float[]){ G_MAXFLOAT, G_MAXFLOAT },
                 chosen ? map->canvas->theme.text : wg_theme_get_series_colour (body->index), 2);
}

static void
mark_tile (const Map *map, WgWaterPlace place, int width)
{
  const WgWaterTile *tile = wg_water_map_get_tile (map->view->water, place);

  for (int pass = 0; tile != NULL && pass < 2; pass++)
    for (guint i = 0; i < tile->n_triangles; i++)
      outline_triangle (map, &map->view->water->bodies[place.body], tile->triangles[i],
                        pass == 0 ? WG_RGB (0, 0, 0) : WG_RGB (255, 228, 64),
                        pass == 0 ? width + 2 : width, ON_TOP);
}

static void
mark_choice (const Map *map, WgSpot texel)
{
  g_autoptr (GArray) users =
      texel.panel == WG_PANEL_WAVES ? wg_water_view_list_tiles (map->view, texel.x, texel.y) : NULL;

  for (guint i = 0; users != NULL && i < users->len; i++)
    mark_tile (map, g_array_index (users, WgWaterPlace, i), 1);
  mark_tile (map, map->view->chosen, 2);
}

static void
add_legend (const Map *map, WgRect area)
{
  WgCanvas *canvas = map->canvas;
  int line = wg_canvas_get_line_height (canvas), x = area.x + line / 2,
      y = area.y + area.height - line;

  if (map->view->options.colouring == WG_COLOUR_BY_WAVES && map->view->water->waves == NULL)
    wg_canvas_add_label (canvas, _ ("This map has no WAVE_DATA, so these are the vertex colours."),
                         x, y, WG_ALIGN_START, canvas->theme.text, &area);
  for (int i = 0; map->view->options.colouring == WG_COLOUR_BY_HEIGHT &&
                  i < (map->highest > map->lowest) + (map->highest >= map->lowest);
       i++)
    {
      float height = i == 0 ? map->lowest : map->highest;
      g_autofree char *text = g_strdup_printf (_ ("height %g"), height);

      x +=
          wg_canvas_add_key (canvas, text, x, y - line / 4, colour_height (map, height)) + line / 2;
    }
}

/* The frame's width holds the sphere round the map, whichever way the camera is turned. */
static WgProjection
orbit_map (const Map *map, WgRect area)
{
  WgFrame frame = wg_canvas_add_frame (map->canvas, area, CONTENT_SIDE, CONTENT_SIDE * 0.625);
  WgCamera camera = wg_canvas_use_camera (
      map->canvas, &(WgCamera){ WG_AXES_Z_UP, .yaw = HOME_YAW, HOME_PITCH, .orbits = TRUE });
  double radius = wg_box_get_radius (&map->box),
         half_width = frame.width * frame.placement.zoom_x / 2,
         half_height = frame.height * frame.placement.zoom_y / 2;

  wg_camera_look_at (&camera, wg_box_get_centre (&map->box), ORBIT_DISTANCE * radius);

  WgEye eye = wg_camera_get_eye (&camera);
  return wg_projection_look (&eye, (ORBIT_DISTANCE - 1.1) * radius, (ORBIT_DISTANCE + 1.1) * radius,
                             frame.placement.x + half_width, frame.placement.y + half_height,
                             half_width * sqrt (ORBIT_DISTANCE * ORBIT_DISTANCE - 1));
}

static WgProjection
plan_map (const Map *map, WgRect area)
{
  WgVector size = wg_vector_subtract (map->box.maxs, map->box.mins);
  double unit = fmax (size.x, size.y) / CONTENT_SIDE;
  WgFrame frame = wg_canvas_add_frame (map->canvas, area, size.x / unit, size.y / unit);

  return wg_projection_plan (&frame, &map->box);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgWaterViewSettings *view = subject;
  const WgWaterMap *water = view->water;
  Map map = { canvas, view, NULL, WG_EMPTY_BOX, INFINITY, -INFINITY };
  gboolean has_rulers = !view->options.in_3d && !view->options.small;
  WgRect area = !has_rulers ? wg_canvas_get_area (canvas)
                            : wg_rulers_get_inside (canvas, wg_canvas_get_area (canvas));

  measure (&map);

  WgProjection projection = (view->options.in_3d ? orbit_map : plan_map) (&map, area);
  g_autoptr (WgModel) model = make_model (&map, settings->smooth);
  map.facets = wg_facets_new (area, &projection);
  wg_facets_add_model (map.facets, model, &WG_UNLIT);
  for (guint i = 0; i < water->n_bodies; i++)
    add_layers (&map, &water->bodies[i]);
  mark_choice (&map, settings->texel);

  /* White tiles need a darker ground than the light style's. */
  if (WG_GREEN (canvas->theme.background) > 128)
    wg_drawing_add_rectangle (canvas->drawing, area, NULL, WG_RGB (216, 216, 220));
  wg_drawing_add_facets (canvas->drawing, map.facets);
  wg_canvas_add_model (canvas, WG_PANEL_TILES, model, &projection, area);
  wg_canvas_add_markers (canvas, model, &projection, area);
  if (has_rulers)
    wg_rulers_draw (canvas, area, &projection);
  if (!view->options.small)
    add_legend (&map, area);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgWaterMap *water = ((const WgWaterViewSettings *) subject)->water;

  if (spot.panel != WG_PANEL_TILES || (guint) spot.x >= water->n_bodies ||
      spot.y >= (int) water->bodies[spot.x].tiles->len)
    return;

  const WgWaterTile *tile = wg_water_map_get_tile (water, (WgWaterPlace){ spot.x, spot.y });
  g_autofree char *name = wg_water_body_dup_label (water, &water->bodies[spot.x]);
  wg_probe_add (line, _ ("body"), "%s", name);
  if (tile == NULL)
    return;
  wg_probe_add (line, _ ("its tile"), "%d", spot.y);
  wg_probe_add (line, _ ("centre"), "%g %g %g", tile->centre.position[0], tile->centre.position[1],
                tile->centre.position[2]);
}

const WgView wg_tile_map_view = { "tile map", compose, probe };

WgWaterPlace
wg_water_view_step (const WgWaterViewSettings *view, int dx, int dy)
{
  WgWaterPlace best = { MAX (view->chosen.body, 0), MAX (view->chosen.tile, 0) };
  const GArray *tiles = view->water->n_bodies > 0 ? view->water->bodies[best.body].tiles : NULL;
  double least = INFINITY;

  if (tiles == NULL || tiles->len == 0)
    return (WgWaterPlace){ -1, -1 };

  const WgWaterTile *from = wg_water_map_get_tile (view->water, view->chosen);
  for (guint i = 0; from != NULL && i < tiles->len; i++)
    {
      const float *to = g_array_index (tiles, WgWaterTile, i).centre.position;
      double east = to[0] - from->centre.position[0], south = from->centre.position[1] - to[1];
      double ahead = east * dx + south * dy, cost = ahead + 4 * fabs (east * dy - south * dx);

      if (ahead > 0 && cost < least)
        {
          least = cost;
          best.tile = i;
        }
    }
  return best;
}
