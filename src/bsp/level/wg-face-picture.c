#include "bsp/level/wg-face-picture.h"

#include "bsp/world/wg-map-model.h"

#include <glib/gi18n.h>

/* More edges than these would hide the picture. */
#define MOST_TRIANGLES 256
#define MOST_REPEATS 64
#define LARGEST_LIGHT_SIDE 128
#define NO_PICTURE WG_RGB (128, 128, 128)

/* A point of the picture has the texture's u as its x, and its v as minus its y. */
typedef struct
{
  WgCanvas *canvas;
  WgRect area;
  const WgFaceShape *shape;
  gboolean is_polygon;
  gsize member; /* the offset of the coordinates in a vertex */
  WgMapping mapping;
} Panel;

static WgVector
map_vertex (const Panel *panel, guint vertex)
{
  const float *uv =
      G_STRUCT_MEMBER_P (wg_face_shape_get_vertex (panel->shape, vertex), panel->member);

  return (WgVector){ wg_mapping_apply (&panel->mapping, 0, uv[0]),
                     -wg_mapping_apply (&panel->mapping, 1, uv[1]) };
}

static WgBox
measure (const Panel *panel)
{
  WgBox box = WG_EMPTY_BOX;

  for (guint i = 0; i < panel->shape->vertices->len; i++)
    wg_box_add (&box, map_vertex (panel, i));
  return box;
}

static void
add_edge (const Panel *panel, WgFacets *facets, WgVector a, WgVector b, int pass)
{
  wg_facets_add_line (facets, (float[]){ a.x, a.y, 0 }, (float[]){ b.x, b.y, 0 },
                      pass == 0 ? WG_RGB (0, 0, 0) : WG_HIGHLIGHT_COLOUR,
                      wg_canvas_scale (panel->canvas, pass == 0 ? 3 : 1), 1);
}

/* Of a face with very many edges it draws the box round them. */
static void
add_edges (const Panel *panel, WgFacets *facets, int pass)
{
  static const int around[] = { 0, 1, 3, 2, 0 };
  const GArray *triangles = panel->shape->triangles;
  guint n_vertices = panel->shape->vertices->len;
  WgBox box = measure (panel);

  if (triangles->len > MOST_TRIANGLES)
    for (int i = 0; i < 4; i++)
      add_edge (panel, facets, wg_box_get_corner (&box, around[i]),
                wg_box_get_corner (&box, around[i + 1]), pass);
  else if (panel->is_polygon)
    for (guint i = 0; i < n_vertices; i++)
      add_edge (panel, facets, map_vertex (panel, i), map_vertex (panel, (i + 1) % n_vertices),
                pass);
  else
    for (guint i = 0; pass > 0 && i < 3 * triangles->len; i++)
      {
        const guint32 *corners = g_array_index (triangles, WgTriangle, i / 3).vertices;

        add_edge (panel, facets, map_vertex (panel, corners[i % 3]),
                  map_vertex (panel, corners[(i + 1) % 3]), pass);
      }
}

/* `image` repeats over `box`, and may be NULL. */
static void
draw (const Panel *panel, const char *title, WgImage *image, WgBox box, gboolean smooth)
{
  static const int corners[] = { 0, 1, 3, 0, 3, 2 };
  int line = wg_canvas_get_line_height (panel->canvas);
  WgRect area = { panel->area.x, panel->area.y + line, panel->area.width,
                  panel->area.height - line };
  WgFrame frame = { area, (box.maxs.x - box.mins.x) * (image != NULL ? image->width : 1),
                    (box.maxs.y - box.mins.y) * (image != NULL ? image->height : 1) };
  double zoom = 0.96 * fmin (area.width / frame.width, area.height / frame.height);

  if (area.width <= 0 || area.height <= 0)
    return;
  frame.placement = (WgPlacement){ area.x + (area.width - frame.width * zoom) / 2,
                                   area.y + (area.height - frame.height * zoom) / 2, zoom, zoom };
  box.mins.z = -1;
  box.maxs.z = 1;

  /* A repeat is not square unless its picture is. */
  WgTransform stretch = WG_IDENTITY;
  stretch.scale[1] = image != NULL ? (double) image->height / image->width : 1;

  WgProjection plan =
      wg_projection_plan (&frame, &(WgBox){ wg_transform_apply (&stretch, box.mins),
                                            wg_transform_apply (&stretch, box.maxs) });
  WgProjection projection = wg_projection_transform (&plan, &stretch);
  WgFacets *facets = wg_facets_new (area, &projection);
  WgFacetVertex vertices[G_N_ELEMENTS (corners)];

  for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      WgVector at = wg_box_get_corner (&box, corners[i]);

      vertices[i] = (WgFacetVertex){ { at.x, at.y, 0 },
                                     { at.x, -at.y },
                                     image != NULL ? WG_RGB (255, 255, 255) : NO_PICTURE };
    }
  wg_facets_set_paint (facets, &(WgPaint){ image, smooth });
  wg_facets_add_triangle (facets, vertices);
  wg_facets_add_triangle (facets, vertices + 3);
  wg_facets_set_paint (facets, &(WgPaint){ NULL });
  for (int pass = 0; pass < 2; pass++)
    add_edges (panel, facets, pass);
  wg_drawing_add_facets (panel->canvas->drawing, facets);
  wg_canvas_add_label (panel->canvas, title, area.x + area.width / 2, panel->area.y,
                       WG_ALIGN_CENTRE, panel->canvas->theme.dim_text, &panel->area);
}

/* It shows the whole repeats that the face touches. */
static void
draw_texture (Panel panel, const WgMapWorld *world, int material)
{
  const GPtrArray *mips = wg_map_materials_get (world->materials, material)->mips;

  panel.member = G_STRUCT_OFFSET (WgVertex, uv);
  panel.mapping = wg_map_world_get_mapping (world, material);

  WgBox box = measure (&panel);
  panel.mapping.offset[0] = -floor (box.mins.x + 1e-4);
  panel.mapping.offset[1] = -floor (-box.maxs.y + 1e-4);
  box = measure (&panel);

  double columns = CLAMP (ceil (box.maxs.x - 1e-4), 1, MOST_REPEATS),
         rows = CLAMP (ceil (-box.mins.y - 1e-4), 1, MOST_REPEATS);
  WgImage *image = NULL;
  for (guint i = 0; mips != NULL && i < mips->len; i++)
    if (image == NULL || image->width * columns > 2 * panel.area.width ||
        image->height * rows > 2 * panel.area.height)
      image = mips->pdata[i];
  draw (&panel, _ ("Texture"), image, (WgBox){ { 0, -rows }, { columns, 0 } }, TRUE);
}

/* In an atlas 128 is full light. */
static WgImage *
cut_light (const WgImage *atlas, WgRect part)
{
  WgImage *image = wg_image_new_rgba (MIN (part.width, LARGEST_LIGHT_SIDE),
                                      MIN (part.height, LARGEST_LIGHT_SIDE));

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        WgColour light = wg_image_get_colour (atlas, part.x + x * part.width / image->width,
                                              part.y + y * part.height / image->height);

        image->colours[y * image->width + x] =
            WG_RGB (MIN (2 * WG_RED (light), 255), MIN (2 * WG_GREEN (light), 255),
                    MIN (2 * WG_BLUE (light), 255));
      }
  return image;
}

/* Of a page it shows only the part that the face takes. */
static void
draw_light (Panel panel, const WgLightTile *tile, gboolean is_page, const WgImage *atlas)
{
  WgRect part = { tile->x, tile->y, tile->block->width, tile->block->height };

  panel.member = G_STRUCT_OFFSET (WgVertex, light_uv);
  panel.mapping = WG_PLAIN_MAPPING;

  WgBox box = measure (&panel);
  if (is_page)
    part = wg_rect_intersect (part, wg_rect_grow ((WgRect){ (int) box.mins.x, (int) -box.maxs.y,
                                                            (int) (box.maxs.x - box.mins.x) + 1,
                                                            (int) (box.maxs.y - box.mins.y) + 1 },
                                                  1));
  if (part.width <= 0 || part.height <= 0)
    return;

  g_autoptr (WgImage) image = cut_light (atlas, part);
  panel.mapping = (WgMapping){ { 1.0 / part.width, 1.0 / part.height },
                               { (double) -part.x / part.width, (double) -part.y / part.height } };
  draw (&panel, _ ("Lightmap"), image, (WgBox){ { 0, -1 }, { 1, 0 } }, FALSE);
}

void
wg_face_picture_compose (WgLevel *level, const WgModel *frame, int face, WgCanvas *canvas)
{
  g_return_if_fail (WG_IS_MAP_LEVEL (level) && frame != NULL && canvas != NULL);

  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgMapFace *own = wg_map_geometry_get_face (world->geometry, face);
  const GPtrArray *atlases = wg_model_get_lightmaps (frame);
  const WgLightTile *tile = atlases != NULL ? wg_map_light_get_tile (world->light, face) : NULL;
  g_auto (WgFaceShape) shape = wg_face_shape_make ();
  Panel panel = { canvas, wg_canvas_get_area (canvas), &shape, own->form == WG_FORM_POLYGON };

  if (own->n_triangles == 0)
    return;
  wg_map_geometry_get_shape (world->geometry, face, &shape);
  wg_map_light_apply (world->light, face, &shape);
  panel.area.width /= tile != NULL ? 2 : 1;
  draw_texture (panel, world, own->material);
  panel.area.x += panel.area.width;
  if (tile != NULL)
    draw_light (panel, tile, world->light->list->has_pages, atlases->pdata[tile->atlas]);
}
