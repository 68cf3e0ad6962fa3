/* Every body's tiles, from above or in 3D. */
#include "bsp/water/wg-water-views.h"
#include "render/view/wg-rulers.h"

#include <glib/gi18n.h>
#include <math.h>

/* The longer side of the map, in units of zoom. */
#define CONTENT_SIDE 2048
/* One stray vertex must not shrink the rest to a dot. No Apex map comes near this. */
#define WORLD_LIMIT 1e6F
#define MOST_GRID_LINES 512
#define MOST_NAMES 64
#define ON_SURFACE 1e-3
#define ON_TOP 1.0
#define INK WG_RGB (20, 30, 45)

typedef struct
{
  WgCanvas *canvas;
  const WgWaterScene *scene;
  WgFacets *facets;
  double mins[3];
  double maxs[3];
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
  if (!(fabsf (point[0]) < WORLD_LIMIT && fabsf (point[1]) < WORLD_LIMIT &&
        fabsf (point[2]) < WORLD_LIMIT))
    return;
  for (int i = 0; i < 3; i++)
    {
      map->mins[i] = fmin (map->mins[i], point[i]);
      map->maxs[i] = fmax (map->maxs[i], point[i]);
    }
}

static void
measure (Map *map)
{
  const WgWaterMap *water = map->scene->water;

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
  for (int i = 0; i < 3; i++)
    {
      if (map->mins[i] > map->maxs[i])
        map->mins[i] = map->maxs[i] = 0;

      double margin = 1 + (map->maxs[i] - map->mins[i]) / 64;
      map->mins[i] -= margin;
      map->maxs[i] += margin;
    }
}

static WgColour
colour_vertex (const Map *map, const WgWaterBody *body, const WgWaterPoint *point)
{
  const WgWaterOptions *options = &map->scene->options;

  if (options->colouring == WG_COLOUR_BY_BODY)
    return wg_theme_get_series_colour (body->index);
  if (options->colouring == WG_COLOUR_BY_HEIGHT)
    return colour_height (map, body->record.height);
  if (options->colouring == WG_COLOUR_BY_VERTEX || map->scene->water->waves == NULL)
    return point->colour;
  return WG_RGB (0, options->channel != WG_CHANNEL_BLUE ? 255 : 0,
                 options->channel != WG_CHANNEL_GREEN ? 255 : 0);
}

static void
add_triangles (const Map *map, const WgWaterBody *body)
{
  for (guint i = 0; i < body->triangles->len; i++)
    {
      const WgWaterTriangle *triangle = &g_array_index (body->triangles, WgWaterTriangle, i);
      WgFacetVertex corners[3];

      for (int j = 0; j < 3; j++)
        {
          const WgWaterPoint *point =
              &g_array_index (body->vertices, WgWaterPoint, triangle->vertices[j]);

          corners[j] = (WgFacetVertex){
            { point->position[0], point->position[1], point->position[2] },
            { point->uv[0], map->scene->options.v_from_last_row ? 1 - point->uv[1] : point->uv[1] },
            colour_vertex (map, body, point)
          };
        }
      wg_facets_add_triangle (map->facets, corners, (WgTag){ body->index, triangle->tile });
    }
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

/* Lines across the bounds, dividing them into so many columns and rows of STEP. */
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
  const WgWaterOptions *options = &map->scene->options;
  const WgWaterRecord *record = &body->record;
  gboolean chosen = map->scene->chosen.body == (int) body->index && map->scene->chosen.tile < 0;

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
  const WgWaterTile *tile = wg_water_map_get_tile (map->scene->water, place);

  for (int pass = 0; tile != NULL && pass < 2; pass++)
    for (guint i = 0; i < tile->n_triangles; i++)
      outline_triangle (map, &map->scene->water->bodies[place.body], tile->triangles[i],
                        pass == 0 ? WG_RGB (0, 0, 0) : WG_RGB (255, 228, 64),
                        pass == 0 ? width + 2 : width, ON_TOP);
}

static void
mark_choice (const Map *map, WgSpot texel)
{
  g_autoptr (GArray) users = texel.panel == WG_PANEL_WAVES
                                 ? wg_water_scene_list_tiles (map->scene, texel.x, texel.y)
                                 : NULL;

  for (guint i = 0; users != NULL && i < users->len; i++)
    mark_tile (map, g_array_index (users, WgWaterPlace, i), 1);
  mark_tile (map, map->scene->chosen, 2);
}

static void
add_origins (const Map *map, const WgProjection *projection, WgRect area)
{
  const WgWaterMap *water = map->scene->water;
  WgCanvas *canvas = map->canvas;
  int thin = wg_canvas_scale (canvas, 1), n_names = 0, x, y;

  for (const WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
    {
      if (!wg_projection_locate (
              projection,
              (float[]){ body->record.origin[0], body->record.origin[1], body->record.height }, &x,
              &y) ||
          !wg_rect_contains (area, x, y))
        continue;

      WgRect dot = wg_rect_grow ((WgRect){ x, y, thin, thin }, 2 * thin);
      g_autofree char *name = wg_water_body_dup_label (water, body);
      wg_drawing_add_rectangle (canvas->drawing, dot, &area, WG_RGB (255, 255, 255));
      wg_drawing_add_outline (canvas->drawing, dot, thin, &area, INK);
      if (n_names++ < MOST_NAMES)
        wg_canvas_add_tag (canvas, name, x, y + 6 * thin, WG_ALIGN_CENTRE, area);
    }
}

static void
add_legend (const Map *map, WgRect area)
{
  WgCanvas *canvas = map->canvas;
  int line = wg_canvas_get_line_height (canvas), x = area.x + line / 2,
      y = area.y + area.height - line;

  if (map->scene->options.colouring == WG_COLOUR_BY_WAVES && map->scene->water->waves == NULL)
    wg_canvas_add_label (canvas, _ ("This map has no WAVE_DATA, so these are the vertex colours."),
                         x, y, WG_ALIGN_START, canvas->theme.text, &area);
  for (int i = 0; map->scene->options.colouring == WG_COLOUR_BY_HEIGHT &&
                  i < (map->highest > map->lowest) + (map->highest >= map->lowest);
       i++)
    {
      float height = i == 0 ? map->lowest : map->highest;
      g_autofree char *text = g_strdup_printf (_ ("height %g"), height);

      x +=
          wg_canvas_add_key (canvas, text, x, y - line / 4, colour_height (map, height)) + line / 2;
    }
}

static WgProjection
frame_map (Map *map, WgRect area)
{
  double width = map->maxs[0] - map->mins[0], height = map->maxs[1] - map->mins[1],
         unit = fmax (width, height) / CONTENT_SIDE;

  if (map->scene->options.in_3d)
    {
      WgFrame frame =
          wg_canvas_add_turning_frame (map->canvas, area, CONTENT_SIDE, CONTENT_SIDE * 0.625);
      return wg_projection_orbit (&frame, &map->canvas->camera, map->mins, map->maxs);
    }

  WgFrame frame = wg_canvas_add_frame (map->canvas, area, width / unit, height / unit);
  return wg_projection_plan (&frame, map->mins, map->maxs);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgWaterScene *scene = subject;
  const WgWaterMap *water = scene->water;
  Map map = {
    canvas,   scene,    NULL, { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY },
    INFINITY, -INFINITY
  };
  gboolean has_rulers = !scene->options.in_3d && !scene->options.small;
  WgRect area = !has_rulers ? wg_canvas_get_area (canvas)
                            : wg_rulers_get_inside (canvas, wg_canvas_get_area (canvas));

  measure (&map);
  WgProjection projection = frame_map (&map, area);
  map.facets = wg_facets_new (area, &projection);
  wg_facets_set_paint (
      map.facets, &(WgPaint){ scene->options.colouring == WG_COLOUR_BY_WAVES ? water->waves : NULL,
                              settings->smooth });
  for (guint i = 0; i < water->n_bodies; i++)
    add_triangles (&map, &water->bodies[i]);
  for (guint i = 0; i < water->n_bodies; i++)
    add_layers (&map, &water->bodies[i]);
  mark_choice (&map, settings->texel);

  /* White tiles need a darker ground than the light style's. */
  if (WG_GREEN (canvas->theme.background) > 128)
    wg_drawing_add_rectangle (canvas->drawing, area, NULL, WG_RGB (216, 216, 220));
  wg_canvas_add_facets (canvas, WG_PANEL_TILES, map.facets);
  if (scene->options.origins)
    add_origins (&map, &projection, area);
  if (has_rulers)
    wg_rulers_draw (canvas, area, &projection);
  if (!scene->options.small)
    add_legend (&map, area);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgWaterMap *water = ((const WgWaterScene *) subject)->water;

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
wg_water_scene_step (const WgWaterScene *scene, int dx, int dy)
{
  WgWaterPlace best = { MAX (scene->chosen.body, 0), MAX (scene->chosen.tile, 0) };
  const GArray *tiles = scene->water->n_bodies > 0 ? scene->water->bodies[best.body].tiles : NULL;
  double least = INFINITY;

  if (tiles == NULL || tiles->len == 0)
    return (WgWaterPlace){ -1, -1 };

  const WgWaterTile *from = wg_water_map_get_tile (scene->water, scene->chosen);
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
