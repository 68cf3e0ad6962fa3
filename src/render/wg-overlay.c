#include "render/wg-overlay.h"

#include "model/wg-pick.h"

#define RIM WG_RGB (20, 24, 32)
#define RIM_WIDTH 1.8F
#define MOST_OUTLINED_TRIANGLES 5000

static void
part_free (gpointer data)
{
  wg_mesh_unref (((WgPart *) data)->mesh);
  g_free (data);
}

WgOverlay *
wg_overlay_new_empty (gboolean shows_through)
{
  WgOverlay *overlay = g_atomic_rc_box_new (WgOverlay);

  *overlay = (WgOverlay){
    .strokes = { .mesh = wg_mesh_new (WG_VERTEX_UV | WG_VERTEX_NORMAL | WG_VERTEX_COLOUR),
                 .transform = WG_IDENTITY },
    .tints = g_array_new (FALSE, FALSE, sizeof (WgTint)),
    .markers = g_array_new (FALSE, FALSE, sizeof (WgOverlayMarker)),
    .bounds = WG_EMPTY_BOX,
    .shows_through = shows_through,
    .parts = g_ptr_array_new_with_free_func (part_free),
  };
  return overlay;
}

WgOverlay *
wg_overlay_ref (WgOverlay *overlay)
{
  g_return_val_if_fail (overlay != NULL, NULL);

  return g_atomic_rc_box_acquire (overlay);
}

static void
overlay_clear (gpointer data)
{
  WgOverlay *overlay = data;

  wg_mesh_unref (overlay->strokes.mesh);
  g_array_unref (overlay->tints);
  g_array_unref (overlay->markers);
  g_ptr_array_unref (overlay->parts);
}

void
wg_overlay_unref (WgOverlay *overlay)
{
  g_return_if_fail (overlay != NULL);

  g_atomic_rc_box_release_full (overlay, overlay_clear);
}

static WgVertex
make_vertex (WgVector at, WgVector towards, float along, float across, WgColour colour)
{
  return (WgVertex){
    { at.x, at.y, at.z }, { along, across }, { towards.x, towards.y, towards.z }, .colour = colour
  };
}

static void
add_diamond (WgOverlay *overlay, WgVector at, WgColour colour, float radius)
{
  const WgVertex corners[] = { make_vertex (at, at, radius, 0, colour),
                               make_vertex (at, at, 0, radius, colour),
                               make_vertex (at, at, -radius, 0, colour),
                               make_vertex (at, at, 0, -radius, colour) };

  wg_mesh_add_polygon (overlay->strokes.mesh, corners, 4, WG_ANTICLOCKWISE, WG_NO_FACE);
}

void
wg_overlay_add_marker (WgOverlay *overlay, int id, WgVector at, WgColour colour, float radius)
{
  g_return_if_fail (overlay != NULL);

  add_diamond (overlay, at, RIM, radius + RIM_WIDTH);
  add_diamond (overlay, at, colour, radius);
  g_array_append_vals (overlay->markers, &(WgOverlayMarker){ id, at }, 1);
  wg_box_add (&overlay->bounds, at);
}

/* Each end faces the other, so what is left at one is right at the other. */
void
wg_overlay_add_line (WgOverlay *overlay, WgVector from, WgVector to, WgColour colour, float width)
{
  g_return_if_fail (overlay != NULL);

  const WgVertex corners[] = { make_vertex (from, to, 0, width / 2, colour),
                               make_vertex (from, to, 0, -width / 2, colour),
                               make_vertex (to, from, 0, width / 2, colour),
                               make_vertex (to, from, 0, -width / 2, colour) };

  wg_mesh_add_polygon (overlay->strokes.mesh, corners, 4, WG_ANTICLOCKWISE, WG_NO_FACE);
}

void
wg_overlay_add_arrow (WgOverlay *overlay, WgVector from, WgVector to, WgColour colour, float width)
{
  g_return_if_fail (overlay != NULL);

  WgVector middle = wg_vector_scale (wg_vector_add (from, to), 0.5);
  float size = 2.5F + width;
  const WgVertex head[] = { make_vertex (middle, to, 1.5F * size, 0, colour),
                            make_vertex (middle, to, -size, size, colour),
                            make_vertex (middle, to, -size, -size, colour) };

  wg_overlay_add_line (overlay, from, to, colour, width);
  wg_mesh_add_polygon (overlay->strokes.mesh, head, 3, WG_ANTICLOCKWISE, WG_NO_FACE);
}

static WgVector
get_corner (const WgPart *part, guint triangle, int corner)
{
  return wg_transform_apply (
      &part->transform, wg_vector (wg_mesh_get_corner_position (part->mesh, triangle, corner)));
}

static gboolean
is_same_place (const WgPart *a, const WgPart *b)
{
  return a->mesh == b->mesh && a->id == b->id &&
         wg_vector_length (wg_vector_subtract (a->transform.origin, b->transform.origin)) == 0;
}

/* A run that carries on from the last one joins it, to be drawn in the same call. */
void
wg_overlay_add_tint (
    WgOverlay *overlay, const WgPart *part, guint first, guint count, WgColour colour)
{
  g_return_if_fail (overlay != NULL && part != NULL && part->mesh != NULL);
  g_return_if_fail ((guint64) first + count <= part->mesh->triangles->len);

  GArray *tints = overlay->tints;
  WgTint *last = tints->len > 0 ? &g_array_index (tints, WgTint, tints->len - 1) : NULL;
  gboolean is_same_part = last != NULL && is_same_place (last->part, part);

  if (count == 0)
    return;
  if (count == part->mesh->triangles->len)
    wg_part_enclose (part, &overlay->bounds);
  else
    for (guint i = 0; i < 3 * count; i++)
      wg_box_add (&overlay->bounds, get_corner (part, first + i / 3, i % 3));
  if (is_same_part && last->colour == colour && last->first + last->count == first)
    {
      last->count += count;
      return;
    }
  if (!is_same_part)
    g_ptr_array_add (overlay->parts, g_memdup2 (&(WgPart){ NULL, part->id, wg_mesh_ref (part->mesh),
                                                           part->transform },
                                                sizeof (WgPart)));
  g_array_append_vals (
      tints, &(WgTint){ overlay->parts->pdata[overlay->parts->len - 1], first, count, colour }, 1);
}

void
wg_overlay_add_faces (WgOverlay *overlay,
                      const WgModel *model,
                      WgFaceFilter filter,
                      gconstpointer data,
                      WgColour colour)
{
  g_return_if_fail (overlay != NULL && model != NULL && filter != NULL);

  for (guint i = 0; i < model->parts->len; i++)
    {
      const WgPart *part = &g_array_index (model->parts, WgPart, i);
      guint count = part->mesh != NULL && !part->is_hidden && !part->has_own_faces
                        ? part->mesh->triangles->len
                        : 0;

      for (guint first = 0, end; first < count; first = end)
        {
          int face = wg_mesh_get_info (part->mesh, first).face;

          for (end = first + 1; end < count && wg_mesh_get_info (part->mesh, end).face == face;)
            end++;
          if (face != WG_NO_FACE && filter (face, data))
            wg_overlay_add_tint (overlay, part, first, end - first, colour);
        }
    }
}

static void
outline_triangle (WgOverlay *overlay, const WgTint *tint, guint triangle, float width)
{
  WgTriangleInfo info = wg_mesh_get_info (tint->part->mesh, triangle);
  gboolean is_alone = info.inner_edges == 0;

  for (int i = 0; i < 3; i++)
    if (!(info.inner_edges & 1 << i))
      wg_overlay_add_line (overlay, get_corner (tint->part, triangle, (i + 1) % 3),
                           get_corner (tint->part, triangle, (i + 2) % 3), tint->colour,
                           is_alone && tint->count > 2 ? width / 2 : width);
}

void
wg_overlay_outline_tints (WgOverlay *overlay, float width)
{
  g_return_if_fail (overlay != NULL);

  guint64 n_triangles = 0;

  for (guint i = 0; i < overlay->tints->len; i++)
    n_triangles += g_array_index (overlay->tints, WgTint, i).count;
  for (guint i = 0; n_triangles <= MOST_OUTLINED_TRIANGLES && i < overlay->tints->len; i++)
    {
      const WgTint *tint = &g_array_index (overlay->tints, WgTint, i);

      for (guint triangle = tint->first; triangle < tint->first + tint->count; triangle++)
        outline_triangle (overlay, tint, triangle, width);
    }
}

static double
measure_depth (const WgProjection *projection, WgVector point)
{
  double at[4];

  wg_projection_apply (projection, (float[]){ point.x, point.y, point.z }, at);
  return at[2] / at[3];
}

const WgOverlayMarker *
wg_overlay_pick (const WgOverlay *overlay,
                 const WgModel *model,
                 const WgProjection *projection,
                 int x,
                 int y,
                 int reach)
{
  g_return_val_if_fail (overlay != NULL && model != NULL && projection != NULL, NULL);

  WgProjection lifted = wg_projection_lift (projection, WG_OVERLAY_LIFT);
  WgRay ray = wg_projection_cast (projection, x + 0.5, y + 0.5);
  const WgOverlayMarker *nearest = NULL;
  WgHit hit;
  double limit = !overlay->is_on_top && wg_model_pick (model, &ray, &hit)
                     ? measure_depth (projection, hit.point)
                     : 1;

  for (guint i = 0; i < overlay->markers->len; i++)
    {
      const WgOverlayMarker *marker = &g_array_index (overlay->markers, WgOverlayMarker, i);
      int at_x, at_y;

      if (wg_projection_locate (&lifted, marker->position, &at_x, &at_y) &&
          ABS (at_x - x) + ABS (at_y - y) <= reach &&
          measure_depth (&lifted, marker->position) <= limit)
        {
          nearest = marker;
          reach = ABS (at_x - x) + ABS (at_y - y);
        }
    }
  return nearest;
}
