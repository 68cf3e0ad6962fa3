/* The triangles of the selected object, laid out over its texture as TextureScale repeats it. */
#include "scenes/view/wg-scene-view.h"

#include "scenes/view/wg-scene-model.h"

#include <glib/gi18n.h>

#define MOST_TRIANGLES 20000
#define FEW_TRIANGLES 24
#define MOST_REPEATS 64
#define SPHERE_BANDS 6
/* The texture is dimmed, or the lines would be lost in it. */
#define PICTURE_SHADE WG_RGB (165, 165, 165)

typedef struct
{
  const WgNovaObject *object;
  const WgMesh *mesh; /* NULL for a sphere */
  WgImage *image;
  double mins[3]; /* in repeats of the image */
  double maxs[3];
} Layout;

static void
widen (Layout *layout, const float uv[2])
{
  for (int i = 0; i < 2; i++)
    {
      double at = fmax (-MOST_REPEATS, fmin (uv[i] * layout->object->texture_scale, MOST_REPEATS));

      layout->mins[i] = fmin (layout->mins[i], at);
      layout->maxs[i] = fmax (layout->maxs[i], at);
    }
}

static gboolean
find_layout (const WgSceneViewSettings *view, Layout *layout)
{
  const WgNovaObject *object = wg_nova_world_find (view->scene->world, view->selected);

  if (object == NULL || object->type > WG_NOVA_MESH)
    return FALSE;

  const WgAsset *texture = wg_scene_get_asset (view->scene, object, WG_ASSET_TEXTURE);
  if (view->checker || texture == NULL || texture->image == NULL)
    texture = wg_scene_get_checker ();
  *layout =
      (Layout){ object, wg_scene_get_mesh (view->scene, object), texture->image, .maxs = { 1, 1 } };
  if (object->type == WG_NOVA_SPHERE)
    widen (layout, (float[]){ 1, 1 });
  for (guint i = 0; layout->mesh != NULL && i < layout->mesh->vertices->len; i++)
    {
      WgVertex vertex = wg_mesh_get_vertex (layout->mesh, i);

      widen (layout, vertex.uv);
    }
  return TRUE;
}

static void
add_picture (WgFacets *facets, const Layout *layout)
{
  WgFacetVertex corners[4];

  for (int i = 0; i < 4; i++)
    {
      float u = (i & 1 ? layout->maxs : layout->mins)[0],
            v = (i & 2 ? layout->maxs : layout->mins)[1];

      corners[i] = (WgFacetVertex){ { u, v }, { u, v }, PICTURE_SHADE };
    }
  wg_facets_set_paint (facets, &(WgPaint){ layout->image });
  wg_facets_add_triangle (facets, corners);
  wg_facets_add_triangle (facets, corners + 1);
}

/* An edge is drawn twice: wide and black, then narrow and bright. */
static void
add_edge (WgFacets *facets,
          const Layout *layout,
          const float *from,
          const float *to,
          int scale,
          gboolean is_core)
{
  float repeats = layout->object->texture_scale;

  wg_facets_add_line (facets, (float[3]){ from[0] * repeats, from[1] * repeats },
                      (float[3]){ to[0] * repeats, to[1] * repeats },
                      is_core ? WG_RGB (255, 228, 64) : WG_RGB (0, 0, 0),
                      scale * (is_core ? 1 : 2.5), 1);
}

static void
add_edges (WgFacets *facets,
           const WgSceneViewSettings *view,
           const Layout *layout,
           int scale,
           gboolean is_core)
{
  const WgMesh *mesh = layout->mesh;

  for (int i = 0; i <= 2 * SPHERE_BANDS && layout->object->type == WG_NOVA_SPHERE; i++)
    {
      float at = i / (2.0F * SPHERE_BANDS);

      add_edge (facets, layout, (float[]){ at, 0 }, (float[]){ at, 1 }, scale, is_core);
      if (i % 2 == 0)
        add_edge (facets, layout, (float[]){ 0, at }, (float[]){ 1, at }, scale, is_core);
    }
  for (guint i = 0; mesh != NULL && i < MIN (mesh->triangles->len, MOST_TRIANGLES); i++)
    {
      if (!wg_scene_can_show_texture (view->scene, layout->object, wg_mesh_get_info (mesh, i).face))
        continue;
      for (int j = 0; j < 3; j++)
        {
          WgVertex from = wg_mesh_get_vertex (mesh, wg_mesh_get_corner (mesh, i, j)),
                   to = wg_mesh_get_vertex (mesh, wg_mesh_get_corner (mesh, i, (j + 1) % 3));

          add_edge (facets, layout, from.uv, to.uv, scale, is_core);
        }
    }
}

static const char *
get_caveat (const WgSceneViewSettings *view, const Layout *layout)
{
  if (layout->mesh != NULL && !(layout->mesh->attributes & WG_VERTEX_UV))
    return _ ("This mesh has no UVs");
  if (layout->mesh != NULL && layout->mesh->triangles->len > MOST_TRIANGLES)
    return _ ("Only its first triangles are drawn");
  if (!view->checker && layout->image == wg_scene_get_checker ()->image)
    return _ ("No texture to show: this is the UV checker");
  return layout->object->type == WG_NOVA_SPHERE ? _ ("Lines of longitude and latitude") : NULL;
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgSceneViewSettings *view = subject;
  WgRect area = wg_canvas_get_area (canvas);
  Layout layout;

  if (!find_layout (view, &layout))
    return;

  const char *caveat = get_caveat (view, &layout);
  int width = layout.image->width, height = layout.image->height;
  if (caveat != NULL)
    area.height = MAX (1, area.height - wg_canvas_get_line_height (canvas));

  WgPlacement texels = wg_canvas_add_frame (canvas, area, (layout.maxs[0] - layout.mins[0]) * width,
                                            (layout.maxs[1] - layout.mins[1]) * height)
                           .placement;
  texels.x -= layout.mins[0] * width * texels.zoom_x;
  texels.y -= layout.mins[1] * height * texels.zoom_y;

  WgFacets *facets =
      wg_facets_new (area, &(WgProjection){ { { width * texels.zoom_x, 0, 0, texels.x },
                                              { 0, height * texels.zoom_y, 0, texels.y },
                                              { 0, 0, 0, 0.5 },
                                              { 0, 0, 0, 1 } } });
  add_picture (facets, &layout);
  /* Many wide lines would bury the texture. */
  if (layout.mesh == NULL || layout.mesh->triangles->len <= FEW_TRIANGLES)
    add_edges (facets, view, &layout, canvas->theme.scale, FALSE);
  add_edges (facets, view, &layout, canvas->theme.scale, TRUE);
  if (wg_drawing_add_facets (canvas->drawing, facets))
    wg_canvas_add_lattice (canvas, 0, &texels);
  if (view->pinned != NULL)
    wg_canvas_mark (
        canvas,
        (WgSpot){
            0,
            fmax (-1e6,
                  fmin (floor (view->pinned->uv[0] * layout.object->texture_scale * width), 1e6)),
            fmax (-1e6, fmin (floor (view->pinned->uv[1] * layout.object->texture_scale * height),
                              1e6)) });
  if (caveat != NULL)
    wg_canvas_add_label (canvas, caveat, area.width / 2, area.height - wg_canvas_scale (canvas, 4),
                         WG_ALIGN_CENTRE, canvas->theme.dim_text, NULL);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  Layout layout;

  if (spot.panel == WG_NO_PANEL || !find_layout (subject, &layout))
    return;

  int width = layout.image->width, height = layout.image->height;
  double u = (spot.x + 0.5) / width, v = (spot.y + 0.5) / height;
  if (u < layout.mins[0] || u > layout.maxs[0] || v < layout.mins[1] || v > layout.maxs[1])
    return;

  int x = (spot.x % width + width) % width, y = (spot.y % height + height) % height;
  wg_probe_add (line, "UV", "%.3f %.3f", u / layout.object->texture_scale,
                v / layout.object->texture_scale);
  wg_probe_add (line, _ ("Texel"), "%d %d", x, y);
  wg_probe_add_colour (line, wg_image_get_colour (layout.image, x, y));
}

const WgView wg_uv_view = { "uv", compose, probe };
