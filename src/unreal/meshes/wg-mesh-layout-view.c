/* The triangles of one slot, laid out over its texture. */
#include "core/level/wg-level-list.h"
#include "unreal/meshes/wg-mesh-view.h"

#include <glib/gi18n.h>

/* A triangle may be smaller than a texel, so a spot is one of so many cells each way. */
#define CELLS 4096
#define EMPTY_SIDE 256
#define MOST_TRIANGLES 20000
/* The texture is dimmed, or the lines would be lost in it. */
#define PICTURE_SHADE WG_RGB (190, 190, 190)
#define EMPTY_SHADE WG_RGB (84, 84, 90)
#define LINE_COLOUR WG_RGB (130, 200, 255)

static gboolean
is_shown (const WgMeshViewSettings *view, const WgUeTriangle *triangle)
{
  return (int) MIN ((guint) triangle->slot, WG_STRAY_SLOT) == view->slot &&
         !(triangle->flags & WG_FLAG_INVISIBLE);
}

/* It is borrowed, and is NULL for a slot without a picture. */
static WgImage *
get_image (const WgMeshViewSettings *view)
{
  const WgMeshSlot *slot = wg_textured_mesh_get_slot (view->mesh, view->slot);

  return slot != NULL ? wg_skin_make_material (&slot->skin, 0, view->animation).base.image : NULL;
}

static void
add_edges (WgFacets *facets, const WgUeTriangle *triangle, WgColour colour, double width)
{
  for (int i = 0; i < 3; i++)
    {
      const float *from = triangle->corners[i].uv, *to = triangle->corners[(i + 1) % 3].uv;

      wg_facets_add_line (facets, (float[3]){ from[0], from[1] }, (float[3]){ to[0], to[1] },
                          colour, width, 1);
    }
}

static void
add_picture (WgFacets *facets, WgImage *image)
{
  WgFacetVertex corners[4];

  for (int i = 0; i < 4; i++)
    corners[i] = (WgFacetVertex){ { i & 1, i >> 1 },
                                  { i & 1, i >> 1 },
                                  image != NULL ? PICTURE_SHADE : EMPTY_SHADE };
  wg_facets_set_paint (facets, &(WgPaint){ image });
  wg_facets_add_triangle (facets, corners);
  wg_facets_add_triangle (facets, corners + 1);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgMeshViewSettings *view = subject;
  const WgUeTriangle *triangle, *selected = wg_mesh_view_get_triangle (view, view->selected);
  WgImage *image = get_image (view);
  WgRect area = wg_canvas_get_area (canvas);
  WgFrame frame = wg_canvas_add_frame (canvas, area, image != NULL ? image->width : EMPTY_SIDE,
                                       image != NULL ? image->height : EMPTY_SIDE);
  WgPlacement at = frame.placement;
  double width = frame.width * at.zoom_x, height = frame.height * at.zoom_y;
  WgFacets *facets = wg_facets_new (
      area,
      &(WgProjection){
          { { width, 0, 0, at.x }, { 0, height, 0, at.y }, { 0, 0, 0, 0.5 }, { 0, 0, 0, 1 } } });
  guint count = 0;

  add_picture (facets, image);
  for (int i = 0; (triangle = wg_mesh_view_get_triangle (view, i)) != NULL; i++)
    if (is_shown (view, triangle) && count++ < MOST_TRIANGLES)
      add_edges (facets, triangle, LINE_COLOUR, canvas->theme.scale);
  if (selected != NULL && is_shown (view, selected))
    {
      add_edges (facets, selected, WG_RGB (0, 0, 0), wg_canvas_scale (canvas, 5));
      add_edges (facets, selected, WG_HIGHLIGHT_COLOUR, 2.5 * canvas->theme.scale);
    }
  if (wg_drawing_add_facets (canvas->drawing, facets))
    wg_canvas_add_lattice (canvas, WG_MESH_PANEL_LAYOUT,
                           &(WgPlacement){ at.x, at.y, width / CELLS, height / CELLS });
  if (count > MOST_TRIANGLES)
    wg_canvas_add_tag (canvas, _ ("Only its first triangles are drawn"), 0, 0, WG_ALIGN_START,
                       area);
}

static gboolean
contains (const WgUeTriangle *triangle, double u, double v)
{
  int n_left = 0, n_right = 0;

  for (int i = 0; i < 3; i++)
    {
      const float *from = triangle->corners[i].uv, *to = triangle->corners[(i + 1) % 3].uv;
      double side = (to[0] - from[0]) * (v - from[1]) - (to[1] - from[1]) * (u - from[0]);

      n_left += side > 0;
      n_right += side < 0;
    }
  return (n_left == 0) != (n_right == 0);
}

int
wg_mesh_layout_find (const WgMeshViewSettings *view, WgSpot spot, int after, guint *count)
{
  g_return_val_if_fail (view != NULL, WG_NO_FACE);

  const WgUeTriangle *triangle;
  int found = WG_NO_FACE;
  guint n_found = 0;

  for (int i = 0;
       spot.panel == WG_MESH_PANEL_LAYOUT && (triangle = wg_mesh_view_get_triangle (view, i)); i++)
    if (is_shown (view, triangle) &&
        contains (triangle, (spot.x + 0.5) / CELLS, (spot.y + 0.5) / CELLS) &&
        (n_found++ == 0 || (found <= after && i > after)))
      found = i;
  if (count != NULL)
    *count = n_found;
  return found;
}

WgSpot
wg_mesh_layout_locate (const WgUeTriangle *triangle)
{
  g_return_val_if_fail (triangle != NULL, WG_NO_SPOT);

  const WgUeWedge *corners = triangle->corners;
  int cells[2];

  for (int i = 0; i < 2; i++)
    cells[i] = (int) fmax (
        0, fmin ((corners[0].uv[i] + corners[1].uv[i] + corners[2].uv[i]) / 3 * CELLS, CELLS - 1));
  return (WgSpot){ WG_MESH_PANEL_LAYOUT, cells[0], cells[1] };
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgMeshViewSettings *view = subject;
  const WgImage *image = get_image (view);
  guint count;

  if (spot.panel != WG_MESH_PANEL_LAYOUT || (guint) spot.x >= CELLS || (guint) spot.y >= CELLS)
    return;

  int triangle = wg_mesh_layout_find (view, spot, view->selected - 1, &count);
  if (image != NULL)
    wg_probe_add (line, _ ("Texel"), "%d, %d", spot.x * image->width / CELLS,
                  spot.y * image->height / CELLS);
  if (count > 1)
    wg_probe_add (line, _ ("Triangle"), _ ("%d, one of %u here"), triangle, count);
  else if (count > 0)
    wg_probe_add (line, _ ("Triangle"), "%d", triangle);
}

const WgView wg_mesh_layout_view = { "layout", compose, probe };
