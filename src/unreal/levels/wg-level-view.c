#include "unreal/levels/wg-level-view.h"

#include <glib/gi18n.h>

#define PANEL 0
#define SPOTS_A_UNIT 4096.0
#define NEAREST 2.0
#define EYE_HEIGHT 27
#define DOUBLE_LINE_GAP 0.02F /* in repeats */
#define SKY WG_RGB (38, 48, 66)
#define NEUTRAL WG_RGB (128, 128, 128)
#define MARKED WG_RGB (240, 150, 40)
#define UNMARKED WG_RGB (110, 114, 122)
#define WIRE WG_RGB (150, 210, 255)
#define SELECTED WG_RGB (255, 214, 64)

/* What the passes of one batch have in common. */
typedef struct
{
  const WgLevelScene *scene;
  WgWorld *world;
  const WgLevelBatch *batch;
  const WgPolygon *polygons;
  WgDress dress;
  WgImage *light;
  WgPassFlags sides;
  double depth;
} Painter;

WgColour
wg_layer_get_colour (int layer)
{
  static const WgColour colours[STACK_LAYERS] = { WG_RGB (255, 222, 60),  WG_RGB (255, 100, 200),
                                                  WG_RGB (255, 255, 255), WG_RGB (50, 220, 255),
                                                  WG_RGB (90, 240, 130),  WG_RGB (176, 150, 255) };

  return colours[layer];
}

static WgPassStyle
make_style (const Painter *painter, const WgMaterial *material, WgMapping mapping, WgBlend blend)
{
  return (
      WgPassStyle){ material != NULL ? painter->scene->moment->mips->pdata[material->index] : NULL,
                    NULL,
                    NEUTRAL,
                    blend,
                    painter->sides,
                    { mapping.scale[0], mapping.scale[1], mapping.offset[0], mapping.offset[1] } };
}

static double
get_depth (const WgWorld *world, WgVector point)
{
  const double *row = world->projection.rows[3];

  return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

static gboolean
is_in_front (const Painter *painter, const WgUeNode *node)
{
  return wg_vector_dot (wg_vector (node->plane), painter->scene->pose.position) >= node->plane[3];
}

static void
paint_all (const Painter *painter, const WgPassStyle *style)
{
  const WgPolygon *last = &painter->polygons[painter->batch->n_polygons - 1];

  wg_world_add_pass (painter->world, style, painter->polygons->first,
                     last->first + last->count - painter->polygons->first, painter->world->area);
}

/* For a style that maps the base. Its speed is that of the zone on the camera's side of each node.
 */
static void
paint_panned (const Painter *painter, WgPassStyle style)
{
  const WgLevel *level = painter->scene->mesh->level;

  style.flags |= WG_PASS_PANNED;
  if (!(painter->dress.flags & WG_FLAGS_MOVING))
    {
      paint_all (painter, &style);
      return;
    }
  for (const WgPolygon *polygon = painter->polygons;
       polygon < painter->polygons + painter->batch->n_polygons; polygon++)
    {
      const WgUeNode *node = wg_level_get_node (level, polygon->node);
      double pan[2] = { 0 };

      wg_pan_move (painter->dress.flags,
                   wg_level_get_zone (level, node->zones[is_in_front (painter, node)])->pan_speeds,
                   painter->scene->moment->tick, pan);
      WgMapping mapping = wg_mapping_for_base (painter->dress.base, pan);
      for (int i = 0; i < 2; i++)
        style.mapping[2 + i] = fmod (mapping.offset[i], 1);
      wg_world_add_pass (painter->world, &style, polygon->first, polygon->count,
                         painter->world->area);
    }
}

static gboolean
is_textured (const Painter *painter)
{
  WgLevelMode mode = painter->scene->mode;

  return (mode == WG_LEVEL_LIT || mode == WG_LEVEL_UNLIT || mode == WG_LEVEL_UV) &&
         !(painter->dress.flags & WG_FLAG_BACKDROP);
}

static gboolean
is_marked (WgLevelMode mode, const WgDress *dress)
{
  return mode == WG_LEVEL_HAS_DETAIL  ? dress->detail != NULL && !(dress->flags & WG_FLAG_PORTAL)
         : mode == WG_LEVEL_HAS_MACRO ? dress->macro != NULL
         : mode == WG_LEVEL_PORTAL    ? (dress->flags & WG_FLAG_PORTAL) != 0
                                      : mode == WG_LEVEL_REPLACED && dress->base->replaced;
}

static void
paint_plain (const Painter *painter)
{
  WgLevelMode mode = painter->scene->mode;
  WgPassStyle style = { .colour = NEUTRAL,
                        .light = painter->light,
                        .flags = painter->sides | WG_PASS_WRITES_DEPTH };

  if (mode == WG_LEVEL_WIREFRAME)
    style = (WgPassStyle){ .colour = WIRE, .flags = style.flags | WG_PASS_WIRE };
  else if (is_marked (mode, &painter->dress))
    style.colour = MARKED;
  else if (painter->dress.flags & WG_FLAG_BACKDROP)
    style = (WgPassStyle){ .colour = SKY, .flags = style.flags };
  else if (mode != WG_LEVEL_LIGHT)
    style.colour = UNMARKED;
  if (mode < WG_LEVEL_HAS_DETAIL)
    {
      paint_all (painter, &style);
      return;
    }

  /* The light only shades these, so that a dark corner still shows its colour. */
  WgPassStyle glow = { .colour = (style.colour >> 2 & 0x3F3F3F) * (style.colour == MARKED ? 3 : 1),
                       .blend = WG_BLEND_TRANSLUCENT,
                       .flags = painter->sides };
  style.colour = style.colour >> 1 & 0x7F7F7F;
  paint_all (painter, &style);
  paint_all (painter, &glow);
}

static void
paint_first (const Painter *painter)
{
  guint32 flags = painter->dress.flags;
  WgPassStyle style = make_style (painter, painter->dress.base,
                                  wg_mapping_for_base (painter->dress.base, (double[2]){ 0 }),
                                  flags & WG_FLAG_TRANSLUCENT ? WG_BLEND_TRANSLUCENT
                                  : flags & WG_FLAG_MODULATED ? WG_BLEND_MODULATE
                                                              : WG_BLEND_REPLACE);

  style.light = wg_dress_draws_macro (&painter->dress) ? NULL : painter->light;
  style.flags |= (flags & WG_FLAG_MASKED ? WG_PASS_MASKED : 0) |
                 (flags & WG_FLAG_NO_SMOOTH ? WG_PASS_NEAREST : 0) |
                 (flags & WG_FLAGS_BLENDED ? 0 : WG_PASS_WRITES_DEPTH);
  if (is_textured (painter))
    paint_panned (painter, style);
  else
    paint_plain (painter);
}

/* Only the polygons that reach into the band, and only where on screen they do. */
static void
paint_near (const Painter *painter, const WgPassStyle *style)
{
  for (const WgPolygon *polygon = painter->polygons;
       polygon < painter->polygons + painter->batch->n_polygons; polygon++)
    {
      double depth = get_depth (painter->world, polygon->centre);

      if (depth - polygon->radius < style->limit && depth + polygon->radius > 0 &&
          (painter->sides != 0 ||
           is_in_front (painter, wg_level_get_node (painter->scene->mesh->level, polygon->node))))
        wg_world_add_pass (
            painter->world, style, polygon->first, polygon->count,
            wg_world_find_box (painter->world, polygon->first, polygon->count, style->limit));
    }
}

/* Detail's lines are dark and macro's are double, so that hue is not all that tells them apart. */
static WgColour
get_grid_colour (int layer)
{
  return layer == STACK_BAND ? WG_RGB (0, 70, 110) : wg_layer_get_colour (layer);
}

static WgPassStyle
make_grid (const Painter *painter, WgMapping mapping, int layer)
{
  WgPassStyle style = make_style (painter, NULL, mapping, WG_BLEND_REPLACE);

  style.colour = get_grid_colour (layer);
  style.flags |= WG_PASS_GRID;
  return style;
}

static void
paint_grids (const Painter *painter)
{
  const WgDress *dress = &painter->dress;
  WgPassStyle style;

  if (wg_dress_draws_detail (dress))
    {
      style = make_grid (painter, wg_mapping_for_detail (dress->detail, 0), STACK_BAND);
      paint_all (painter, &style);
    }
  if (wg_dress_draws_macro (dress))
    {
      style = make_grid (painter, wg_mapping_for_macro (dress->macro), STACK_MACRO);
      for (int line = 0; line < 2; line++)
        {
          WgPassStyle beside = style;

          beside.mapping[2] += (line - 0.5F) * DOUBLE_LINE_GAP;
          beside.mapping[3] += (line - 0.5F) * DOUBLE_LINE_GAP;
          paint_all (painter, &beside);
        }
    }
  paint_panned (painter, make_grid (painter, wg_mapping_for_base (dress->base, (double[2]){ 0 }),
                                    STACK_BASE));
}

static void
paint_later (const Painter *painter)
{
  const WgDress *dress = &painter->dress;

  if (!is_textured (painter))
    return;
  if (wg_dress_draws_macro (dress))
    {
      WgPassStyle macro = make_style (painter, dress->macro, wg_mapping_for_macro (dress->macro),
                                      WG_BLEND_MODULATE);
      WgPassStyle light = { .light = painter->light,
                            .blend = WG_BLEND_MODULATE,
                            .flags = painter->sides | WG_PASS_LIGHT_ALONE };

      paint_all (painter, &macro);
      if (painter->light != NULL)
        paint_all (painter, &light);
    }
  for (int band = 0; band < WG_N_BANDS && wg_dress_draws_detail (dress); band++)
    {
      WgPassStyle style = make_style (
          painter, dress->detail, wg_mapping_for_detail (dress->detail, band), WG_BLEND_MODULATE);

      style.limit = wg_band_limits[band];
      paint_near (painter, &style);
    }
  if (painter->scene->mode == WG_LEVEL_UV)
    paint_grids (painter);
}

static int
rank (const Painter *painter)
{
  return !is_textured (painter)                    ? 0
         : painter->dress.flags & WG_FLAGS_BLENDED ? 2
         : painter->dress.flags & WG_FLAG_MASKED   ? 1
                                                   : 0;
}

/* Opaque batches keep their order; the others go from far to near. */
static int
compare_painters (gconstpointer a, gconstpointer b)
{
  const Painter *first = a, *second = b;

  if (rank (first) != rank (second) || rank (first) == 0)
    return rank (first) - rank (second);
  return (first->depth < second->depth) - (first->depth > second->depth);
}

static void
paint_level (const WgLevelScene *scene, WgWorld *world)
{
  const WgLevelMesh *mesh = scene->mesh;
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Painter));
  gboolean lit =
      scene->atlases != NULL && scene->mode != WG_LEVEL_UNLIT && scene->mode != WG_LEVEL_UV;
  guint n_opaque = 0;

  for (guint i = 0; i < mesh->batches->len; i++)
    {
      const WgLevelBatch *batch = &g_array_index (mesh->batches, WgLevelBatch, i);
      Painter painter = { scene,
                          world,
                          batch,
                          &g_array_index (mesh->polygons, WgPolygon, batch->first_polygon),
                          wg_level_dress (mesh->level, &mesh->level->surfaces[batch->surface],
                                          scene->moment),
                          lit && batch->atlas >= 0 ? scene->atlases->pdata[batch->atlas] : NULL };

      if ((painter.dress.flags & WG_FLAG_INVISIBLE) &&
          !(scene->mode == WG_LEVEL_PORTAL && (painter.dress.flags & WG_FLAG_PORTAL)))
        continue;
      painter.sides = painter.dress.flags & WG_FLAG_TWO_SIDED ? WG_PASS_TWO_SIDED : 0;
      painter.depth = get_depth (world, painter.polygons->centre);
      n_opaque += rank (&painter) == 0;
      g_array_append_val (list, painter);
    }
  g_array_sort (list, compare_painters);

  /* Opaque surfaces all settle their depth first, so that later passes shade no hidden pixel. */
  for (guint i = 0; i < n_opaque; i++)
    paint_first (&g_array_index (list, Painter, i));
  for (guint i = 0; i < list->len; i++)
    {
      if (i >= n_opaque)
        paint_first (&g_array_index (list, Painter, i));
      paint_later (&g_array_index (list, Painter, i));
    }
}

static void
outline (WgCanvas *canvas, const WgLevelScene *scene, const WgProjection *projection)
{
  const WgLevel *level = scene->mesh->level;
  WgFacets *lines = wg_facets_new (wg_canvas_get_area (canvas), projection);

  for (int index = level->surfaces[scene->selected].first_node; index >= 0;
       index = level->next_node[index])
    {
      const WgUeNode *node = wg_level_get_node (level, index);

      for (int i = 0; i < node->n_vertices; i++)
        wg_facets_add_line (lines, wg_level_get_corner (level, node, i),
                            wg_level_get_corner (level, node, (i + 1) % node->n_vertices), SELECTED,
                            wg_canvas_scale (canvas, 2), 1);
    }
  wg_drawing_add_facets (canvas->drawing, lines);
}

static const char *
name_mark (WgLevelMode mode)
{
  return mode == WG_LEVEL_HAS_DETAIL  ? _ ("Has detail")
         : mode == WG_LEVEL_HAS_MACRO ? _ ("Has macro")
         : mode == WG_LEVEL_PORTAL    ? _ ("Portal, visible or not")
                                      : _ ("Replaced by a DDS");
}

static void
add_legend (WgCanvas *canvas, WgLevelMode mode)
{
  const char *const names[] = { _ ("Base repeats"), _ ("Macro repeats: double"), NULL,
                                _ ("Detail repeats: dark") };
  int x = wg_canvas_scale (canvas, 8), y = x, side = wg_canvas_get_line_height (canvas);

  for (int i = 0; mode == WG_LEVEL_UV && i <= STACK_BAND; i++)
    if (names[i] != NULL)
      x += wg_canvas_add_key (canvas, names[i], x, y, get_grid_colour (i)) + side / 2;
  if (mode >= WG_LEVEL_HAS_DETAIL)
    wg_canvas_add_key (canvas, name_mark (mode), x, y, MARKED);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgLevelScene *scene = subject;
  WgRect area = wg_canvas_get_area (canvas);
  WgVector at = scene->pose.position, ahead = wg_vector_facing (scene->pose.yaw, scene->pose.pitch);
  double away = wg_vector_length (wg_vector_subtract (at, scene->mesh->centre));
  double focal = MAX (area.width, area.height) / 2.0; /* a right angle across the longer side */
  WgEye eye = { { at.x, at.y, at.z },
                { ahead.x, ahead.y, ahead.z },
                { 0, 0, 1 },
                fmax (NEAREST, (away - scene->mesh->radius) / 2),
                2 * (away + scene->mesh->radius + NEAREST) };
  WgProjection projection = wg_projection_look (&eye, area.width / 2.0, area.height / 2.0, focal);

  /* Unreal's space is left-handed. */
  for (int i = 0; i < 4; i++)
    projection.rows[0][i] = area.width * projection.rows[3][i] - projection.rows[0][i];

  WgWorld *world = wg_world_new (area, &projection, scene->mesh->geometry, scene->reduction, SKY);
  paint_level (scene, world);
  wg_drawing_add_world (canvas->drawing, world);
  wg_canvas_add_lattice (canvas, PANEL,
                         &(WgPlacement){ area.width / 2.0, area.height / 2.0, focal / SPOTS_A_UNIT,
                                         focal / SPOTS_A_UNIT });
  if (scene->selected >= 0)
    outline (canvas, scene, &projection);
  add_legend (canvas, scene->mode);
}

int
wg_level_view_pick (const WgLevelScene *scene, WgSpot spot, WgVector *hit)
{
  const WgPose *pose = &scene->pose;
  WgVector along = wg_vector_add_scaled (wg_vector_facing (pose->yaw, pose->pitch),
                                         wg_vector_facing (pose->yaw + G_PI_2, 0),
                                         (spot.x + 0.5) / SPOTS_A_UNIT);

  along = wg_vector_add_scaled (along, wg_vector_facing (pose->yaw, pose->pitch - G_PI_2),
                                (spot.y + 0.5) / SPOTS_A_UNIT);
  return spot.panel == PANEL ? wg_level_mesh_cast (scene->mesh, pose->position, along, hit) : -1;
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgLevelScene *scene = subject;
  WgVector hit;
  int index = wg_level_view_pick (scene, spot, &hit);

  if (index < 0)
    return;

  const WgSurface *surface = &scene->mesh->level->surfaces[index];
  WgDress dress = wg_level_dress (scene->mesh->level, surface, scene->moment);
  wg_probe_add (line, _ ("Surface"), "%d", index);
  wg_probe_add (line, dress.base->failure != NULL ? _ ("Missing") : _ ("Texture"), "%s",
                dress.base->name);
  if (scene->mode >= WG_LEVEL_HAS_DETAIL)
    wg_probe_add (line, name_mark (scene->mode), "%s",
                  is_marked (scene->mode, &dress) ? _ ("yes") : _ ("no"));
  wg_probe_add (line, "u0, v0", "%.1f, %.1f", wg_surface_project (surface, 0, hit),
                wg_surface_project (surface, 1, hit));
  wg_probe_add (line, _ ("Depth"), "%.0f",
                wg_vector_dot (wg_vector_subtract (hit, scene->pose.position),
                               wg_vector_facing (scene->pose.yaw, scene->pose.pitch)));
}

const WgView wg_level_view = { "level", compose, probe };

WgPose
wg_level_view_get_start (const WgLevelMesh *mesh)
{
  const WgLevel *level = mesh->level;

  if (level->has_start)
    return (WgPose){ { level->start.x, level->start.y, level->start.z + EYE_HEIGHT },
                     level->start_yaw };
  return (WgPose){ wg_vector_add_scaled (mesh->centre, wg_vector_facing (0.6, -0.6),
                                         -1.6 * mesh->radius),
                   0.6, -0.6 };
}

WgPose
wg_level_view_face_surface (const WgLevelMesh *mesh, guint surface, double *distance)
{
  WgVector normal = mesh->level->surfaces[surface].normal, hit;
  WgPolygon largest = { .centre = mesh->centre };

  for (guint i = 0; i < mesh->polygons->len; i++)
    {
      const WgPolygon *polygon = &g_array_index (mesh->polygons, WgPolygon, i);

      if (wg_level_get_node (mesh->level, polygon->node)->surface == (int) surface &&
          polygon->radius >= largest.radius)
        largest = *polygon;
    }
  *distance = fmax (2 * largest.radius, 128);
  if (wg_level_mesh_cast (mesh, wg_vector_add (largest.centre, normal), normal, &hit) >= 0)
    *distance = fmin (*distance, 0.9 * wg_vector_length (wg_vector_subtract (hit, largest.centre)));

  WgPose pose = { .yaw = atan2 (-normal.y, -normal.x),
                  .pitch = 0.98 * asin (fmin (fmax (-normal.z, -1), 1)) };
  pose.position =
      wg_vector_add_scaled (largest.centre, wg_vector_facing (pose.yaw, pose.pitch), -*distance);
  return pose;
}
