#include "render/wg-world-paint.h"

#define DOUBLE_LINE_GAP 0.02F /* in repeats */
#define SKY_NEAREST 2
#define WHITE WG_RGB (255, 255, 255)
#define NEUTRAL WG_RGB (128, 128, 128)
#define UNMARKED WG_RGB (110, 114, 122)
#define WIRE WG_RGB (150, 210, 255)
#define BOTH_SIDES (WG_PASS_FRONTS | WG_PASS_BACKS)

/* The order in which batches are drawn. */
typedef enum
{
  RANK_OPAQUE,
  RANK_SKY,
  RANK_MASKED,
  RANK_BLENDED,
} Rank;

/* What the passes of one batch have in common. */
typedef struct
{
  WgWorld *world;
  const WgDrawStyle *style;
  WgTriangleRange range;
  const WgMaterial *material;
  WgImage *light;
  gboolean has_vertex_light;
  WgPassFlags sides;
  gboolean is_textured;
  Rank rank;
  double depth;
} Painter;

static void
paint (const Painter *painter, const WgPassStyle *style)
{
  wg_world_add_pass (painter->world, style, painter->range, painter->world->area);
}

static WgPassStyle
make_layer_style (const Painter *painter, const WgTextureLayer *layer)
{
  const WgMapping *mapping = &layer->mapping;

  return (WgPassStyle){
    .image = layer->image,
    .mips = layer->mips,
    .colour = WHITE,
    .blend = WG_BLEND_MODULATE,
    .flags = painter->sides | (layer != &painter->material->base ? WG_PASS_LAYER_UV : 0),
    .mapping = { mapping->scale[0], mapping->scale[1], mapping->offset[0], mapping->offset[1] },
    .fade_depth = layer->fade_depth,
  };
}

/* For a style that maps the base layer. The two sides take a pass each if they scroll apart. */
static void
paint_scrolled (const Painter *painter, const WgPassStyle *style)
{
  const float (*scroll)[2] = painter->material->scroll;
  gboolean differs = painter->sides == BOTH_SIDES &&
                     (scroll[0][0] != scroll[1][0] || scroll[0][1] != scroll[1][1]);

  for (int side = 0; side <= differs; side++)
    {
      WgPassStyle moved = *style;

      if (differs)
        moved.flags &= ~(side == 0 ? WG_PASS_BACKS : WG_PASS_FRONTS);
      moved.mapping[2] += scroll[side][0];
      moved.mapping[3] += scroll[side][1];
      paint (painter, &moved);
    }
}

static gboolean
is_marked (const WgDrawStyle *style, const WgMaterial *material)
{
  return style->mode == WG_DRAW_MARKED && (material->marks & style->mark);
}

static void
brighten (const Painter *painter, WgPassStyle *style)
{
  style->gain = painter->style->brightness > 0 ? painter->style->brightness : 1;
  if (painter->has_vertex_light)
    {
      style->flags |= WG_PASS_VERTEX_COLOURS;
      style->gain *= 2;
    }
}

/* Any name gets a colour that is neither dark nor garish. */
static WgColour
choose_colour (const char *name)
{
  guint32 hash = g_str_hash (name ?: "") * 2654435761U;

  return WG_RGB (90 + (hash >> 24) % 150, 90 + (hash >> 16 & 255) % 150,
                 90 + (hash >> 8 & 255) % 150);
}

static void
paint_plain (const Painter *painter)
{
  const WgMaterial *material = painter->material;
  WgDrawMode mode = painter->style->mode;
  WgPassStyle style = { .colour = NEUTRAL,
                        .light = painter->light,
                        .flags = painter->sides | WG_PASS_WRITES_DEPTH };

  if (mode == WG_DRAW_WIREFRAME)
    {
      paint (painter, &(WgPassStyle){ .colour = WIRE, .flags = style.flags | WG_PASS_WIRE });
      return;
    }
  if ((material->flags & WG_MATERIAL_SKY) && !is_marked (painter->style, material))
    {
      paint (painter,
             &(WgPassStyle){ .colour = material->base.image != NULL ? painter->world->background
                                                                    : material->colour,
                             .flags = style.flags });
      return;
    }
  brighten (painter, &style);
  if (mode == WG_DRAW_LIGHT)
    {
      paint (painter, &style);
      return;
    }

  /* The light only shades these, so that a dark corner still shows its colour. */
  style.colour = mode == WG_DRAW_MATERIALS              ? choose_colour (material->name)
                 : is_marked (painter->style, material) ? WG_MARKED_COLOUR
                                                        : UNMARKED;
  WgPassStyle glow = {
    .colour = (style.colour >> 2 & 0x3F3F3F) *
              (style.colour == WG_MARKED_COLOUR ? 3 : 1 + (mode == WG_DRAW_MATERIALS)),
    .blend = WG_BLEND_TRANSLUCENT,
    .flags = painter->sides,
  };
  style.colour = style.colour >> 1 & 0x7F7F7F;
  paint (painter, &style);
  paint (painter, &glow);
}

/* Returns the first detail layer, or the first macro layer. It may be NULL. */
static const WgTextureLayer *
find_layer (const WgMaterial *material, gboolean is_detail)
{
  for (guint i = 0; i < material->n_layers; i++)
    if ((material->layers[i].fade_depth > 0) == is_detail)
      return &material->layers[i];
  return NULL;
}

static void
paint_base (const Painter *painter)
{
  const WgMaterial *material = painter->material;
  WgPassStyle style = make_layer_style (painter, &material->base);

  if (!painter->is_textured)
    {
      paint_plain (painter);
      return;
    }
  style.blend = material->blend;
  style.colour = material->colour;
  /* The frame buffer clamps after each pass, so the light has to wait for a macro texture. */
  style.light = find_layer (material, FALSE) == NULL ? painter->light : NULL;
  style.flags |= (material->flags & WG_MATERIAL_MASKED ? WG_PASS_MASKED : 0) |
                 (material->flags & WG_MATERIAL_NEAREST ? WG_PASS_NEAREST : 0) |
                 (material->flags & WG_MATERIAL_LEGIBLE ? WG_PASS_LEGIBLE : 0) |
                 (material->blend == WG_BLEND_REPLACE ? WG_PASS_WRITES_DEPTH : 0);
  if ((material->flags & WG_MATERIAL_VERTEX_COLOURS) &&
      (painter->range.part->mesh->attributes & WG_VERTEX_COLOUR))
    {
      style.flags |= WG_PASS_VERTEX_COLOURS;
      style.colour |= ~WG_OPAQUE;
    }
  if (material->blend != WG_BLEND_MODULATE)
    brighten (painter, &style);
  paint_scrolled (painter, &style);
}

/* A quick test, which most triangles fail. */
static gboolean
reaches (const double depth_row[4], const WgMesh *mesh, guint triangle, double depth)
{
  gboolean is_near = FALSE, is_ahead = FALSE;

  for (int i = 0; i < 3; i++)
    {
      const float *at = wg_mesh_get_corner_position (mesh, triangle, i);
      double w = depth_row[0] * at[0] + depth_row[1] * at[1] + depth_row[2] * at[2] + depth_row[3];

      is_near |= w < depth;
      is_ahead |= w > 0;
    }
  return is_near && is_ahead;
}

static gboolean
faces_away (const double corners[3][4])
{
  WgVector at[3];

  for (int i = 0; i < 3; i++)
    at[i] = (WgVector){ corners[i][0], corners[i][1], corners[i][3] };
  return wg_vector_dot (at[0], wg_vector_cross (at[1], at[2])) > 0;
}

/* Draws only the polygons that come near enough, and only where on screen they do. */
static void
paint_detail (const Painter *painter, const WgTextureLayer *layer, const GArray *polygons)
{
  const WgPart *part = painter->range.part;
  WgProjection projection = wg_projection_transform (&painter->world->projection, &part->transform);
  WgPassStyle style = make_layer_style (painter, layer);

  for (guint i = 0; i < polygons->len; i++)
    {
      WgTriangleRange polygon = g_array_index (polygons, WgTriangleRange, i);
      WgRect box = { 0 };

      for (guint triangle = polygon.first; triangle < polygon.first + polygon.count; triangle++)
        {
          double corners[3][4];

          if (!reaches (projection.rows[3], part->mesh, triangle, layer->fade_depth))
            continue;
          wg_world_project (&projection, part->mesh, triangle, corners);

          WgRect own = painter->sides == BOTH_SIDES || !faces_away (corners)
                           ? wg_world_find_box (painter->world, corners, layer->fade_depth)
                           : (WgRect){ 0 };
          if (own.width > 0 && own.height > 0)
            box = box.width > 0 ? wg_rect_unite (box, own) : own;
        }
      wg_world_add_pass (painter->world, &style, polygon, box);
    }
}

/* Returns the WgTriangleRange of each polygon that reaches in front of the eye, nearer than
 * `depth`. */
static GArray *
list_near_polygons (const Painter *painter, double depth)
{
  const WgPart *part = painter->range.part;
  WgProjection projection = wg_projection_transform (&painter->world->projection, &part->transform);
  GArray *polygons = g_array_new (FALSE, FALSE, sizeof (WgTriangleRange));
  guint end = painter->range.first + painter->range.count;

  for (guint triangle = painter->range.first; triangle < end; triangle++)
    if (reaches (projection.rows[3], part->mesh, triangle, depth))
      {
        WgTriangleRange polygon = { part, triangle };

        while (wg_mesh_get_info (part->mesh, polygon.first).continues)
          polygon.first--;
        polygon.count = wg_mesh_measure_polygon (part->mesh, polygon.first);
        g_array_append_val (polygons, polygon);
        triangle = polygon.first + polygon.count - 1;
      }
  return polygons;
}

static WgPassStyle
make_grid (const Painter *painter, const WgTextureLayer *layer, WgColour colour)
{
  WgPassStyle style = make_layer_style (painter, layer);

  style.image = NULL;
  style.mips = NULL;
  style.colour = colour;
  style.blend = WG_BLEND_REPLACE;
  style.flags |= WG_PASS_GRID;
  style.fade_depth = 0;
  return style;
}

/* Detail's lines are dark and macro's are double, so that hue is not all that tells them apart. */
static void
paint_grids (const Painter *painter)
{
  const WgTextureLayer *detail = find_layer (painter->material, TRUE),
                       *macro = find_layer (painter->material, FALSE);
  WgPassStyle style;

  if (detail != NULL)
    {
      style = make_grid (painter, detail, WG_DETAIL_GRID_COLOUR);
      paint (painter, &style);
    }
  for (int line = 0; macro != NULL && line < 2; line++)
    {
      style = make_grid (painter, macro, WG_MACRO_GRID_COLOUR);
      style.mapping[2] += (line - 0.5F) * DOUBLE_LINE_GAP;
      style.mapping[3] += (line - 0.5F) * DOUBLE_LINE_GAP;
      paint (painter, &style);
    }
  style = make_grid (painter, &painter->material->base, WG_BASE_GRID_COLOUR);
  paint_scrolled (painter, &style);
}

static void
paint_layers (const Painter *painter)
{
  const WgMaterial *material = painter->material;
  double farthest = 0;

  for (guint i = 0; i < material->n_layers; i++)
    {
      WgPassStyle style = make_layer_style (painter, &material->layers[i]);

      farthest = fmax (farthest, style.fade_depth);
      if (style.fade_depth == 0)
        paint (painter, &style);
    }
  if (painter->light != NULL && find_layer (material, FALSE) != NULL)
    paint (painter, &(WgPassStyle){ .light = painter->light,
                                    .blend = WG_BLEND_MODULATE,
                                    .flags = painter->sides | WG_PASS_LIGHT_ALONE });

  g_autoptr (GArray) near =
      farthest > 0 && wg_projection_has_perspective (&painter->world->projection)
          ? list_near_polygons (painter, farthest)
          : NULL;
  for (guint i = 0; near != NULL && i < material->n_layers; i++)
    if (material->layers[i].fade_depth > 0)
      paint_detail (painter, &material->layers[i], near);
  if (painter->style->mode == WG_DRAW_UV)
    paint_grids (painter);
}

/* Opaque batches keep their order, and the others go from far to near. */
static int
compare_painters (gconstpointer a, gconstpointer b)
{
  const Painter *first = a, *second = b;

  if (first->rank != second->rank || first->rank <= RANK_SKY)
    return (int) first->rank - (int) second->rank;
  return (first->depth < second->depth) - (first->depth > second->depth);
}

static void
list_batches (
    WgWorld *world, const WgDrawStyle *style, const WgPart *part, gboolean is_sky, GArray *painters)
{
  WgDrawMode mode = style->mode;
  gboolean is_lit = mode != WG_DRAW_UNLIT && mode != WG_DRAW_UV;
  const GPtrArray *lightmaps = is_lit ? wg_model_get_lightmaps (world->model) : NULL;
  const double *row = world->projection.rows[2];
  gboolean shows_sky = world->model->has_sky && (mode == WG_DRAW_LIT || mode == WG_DRAW_UNLIT) &&
                       wg_projection_has_perspective (&world->projection);

  for (guint i = 0; i < part->mesh->batches->len; i++)
    {
      const WgMeshBatch *batch = &g_array_index (part->mesh->batches, WgMeshBatch, i);
      const WgMaterial *material = wg_model_get_material (world->model, part, batch->material);
      WgVector centre = wg_transform_apply (&part->transform, batch->centre);
      Painter painter = {
        .world = world,
        .style = style,
        .range = { part, batch->first, batch->count },
        .material = material,
        .has_vertex_light = is_lit && (material->flags & WG_MATERIAL_VERTEX_LIGHT) &&
                            (part->mesh->attributes & WG_VERTEX_COLOUR),
        .sides = material->flags & WG_MATERIAL_TWO_SIDED ? BOTH_SIDES : WG_PASS_FRONTS,
        .is_textured = (mode == WG_DRAW_LIT || mode == WG_DRAW_UNLIT || mode == WG_DRAW_UV) &&
                       !(material->flags & WG_MATERIAL_SKY),
        .depth = row[0] * centre.x + row[1] * centre.y + row[2] * centre.z + row[3],
      };

      if ((material->flags & WG_MATERIAL_INVISIBLE) &&
          !(style->shows_invisible && is_marked (style, material)))
        continue;
      if (is_sky &&
          (material->flags & (WG_MATERIAL_IN_SKY | WG_MATERIAL_SKY)) != WG_MATERIAL_IN_SKY)
        continue;
      if (lightmaps != NULL && (guint) batch->lightmap < lightmaps->len)
        painter.light = lightmaps->pdata[batch->lightmap];
      if (painter.is_textured && material->blend != WG_BLEND_REPLACE)
        painter.rank = RANK_BLENDED;
      else if (painter.is_textured && (material->flags & WG_MATERIAL_MASKED))
        painter.rank = RANK_MASKED;
      else if (shows_sky && (material->flags & WG_MATERIAL_SKY))
        painter.rank = RANK_SKY;
      g_array_append_val (painters, painter);
    }
}

/* Returns whether the whole of a part lies beyond one edge of the picture, or behind the eye. */
static gboolean
is_out_of_sight (const WgWorld *world, const WgPart *part)
{
  WgRect area = world->area;
  WgVector corners[8];
  guint outside = G_MAXUINT;

  if (!wg_part_get_corners (part, corners))
    return TRUE;
  for (int i = 0; i < 8 && outside != 0; i++)
    {
      double at[4];

      wg_projection_apply (&world->projection,
                           (float[]){ corners[i].x, corners[i].y, corners[i].z }, at);
      outside &= (at[0] < area.x * at[3]) | (at[0] > (area.x + area.width) * at[3]) << 1 |
                 (at[1] < area.y * at[3]) << 2 | (at[1] > (area.y + area.height) * at[3]) << 3 |
                 (at[3] < 0) << 4;
    }
  return outside != 0;
}

static void paint_parts (WgWorld *world, const WgDrawStyle *style, gboolean is_sky);

static void
paint_sky_depth (const Painter *painters, guint count, WgPassFlags flags)
{
  for (guint i = 0; i < count; i++)
    paint (&painters[i], &(WgPassStyle){ .flags = painters[i].sides | WG_PASS_NO_COLOUR |
                                                  WG_PASS_IN_SKY | WG_PASS_WRITES_DEPTH | flags });
}

/* The sky is drawn only on the pixels where its surfaces are seen, from the far plane up. Then
 * those surfaces get their depth back, and hide whatever is drawn behind them later. */
static void
paint_sky (const Painter *painters, guint count)
{
  WgWorld *world = painters->world, from_sky = *world;
  WgBox bounds = wg_model_get_bounds (world->model);

  for (guint i = 0; i < count; i++)
    paint (&painters[i],
           &(WgPassStyle){ .colour = world->background,
                           .flags = painters[i].sides | WG_PASS_OPENS_SKY | WG_PASS_WRITES_DEPTH });
  paint_sky_depth (painters, count, WG_PASS_ON_TOP | WG_PASS_CLEARS_DEPTH);

  guint first = world->passes->len;
  wg_box_add (&bounds, world->model->sky.origin);
  from_sky.projection = world->sky_projection =
      wg_projection_enter_sky (&world->projection, &world->model->sky, SKY_NEAREST,
                               2 * (wg_box_get_radius (&bounds) + SKY_NEAREST));
  paint_parts (&from_sky, painters->style, TRUE);
  for (guint i = first; i < world->passes->len; i++)
    g_array_index (world->passes, WgPass, i).style.flags |= WG_PASS_IN_SKY | WG_PASS_FROM_SKY;
  paint_sky_depth (painters, count, 0);
}

static void
paint_parts (WgWorld *world, const WgDrawStyle *style, gboolean is_sky)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Painter));

  for (guint i = 0; i < world->model->parts->len; i++)
    {
      const WgPart *part = &g_array_index (world->model->parts, WgPart, i);

      if (part->mesh != NULL && !part->is_hidden && !is_out_of_sight (world, part))
        list_batches (world, style, part, is_sky, list);
    }
  g_array_sort (list, compare_painters);

  const Painter *painters = (const Painter *) list->data;
  guint n_opaque = 0;
  /* Opaque surfaces all settle their depth first, so that later passes shade no hidden pixel. */
  for (; n_opaque < list->len && painters[n_opaque].rank == RANK_OPAQUE; n_opaque++)
    paint_base (&painters[n_opaque]);
  for (guint i = 0; i < list->len; i++)
    {
      if (painters[i].rank > RANK_SKY)
        paint_base (&painters[i]);
      if (painters[i].is_textured)
        paint_layers (&painters[i]);
      if (painters[i].rank == RANK_SKY && (i + 1 == list->len || painters[i + 1].rank != RANK_SKY))
        paint_sky (painters + n_opaque, i + 1 - n_opaque);
    }
}

void
wg_world_paint (WgWorld *world, const WgDrawStyle *style)
{
  g_return_if_fail (world != NULL && style != NULL);

  paint_parts (world, style, FALSE);
}
