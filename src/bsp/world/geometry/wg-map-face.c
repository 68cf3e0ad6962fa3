#include "bsp/world/geometry/wg-map-face.h"

/* A face whose records lie further apart than this merely repeats some of its vertices. */
#define N_RECENT 16384

WgFaceShape
wg_face_shape_make (void)
{
  return (WgFaceShape){ g_array_new (FALSE, FALSE, sizeof (WgVertex)),
                        g_array_new (FALSE, FALSE, sizeof (WgTriangle)),
                        g_array_new (FALSE, FALSE, sizeof (guint32)), g_new0 (guint, N_RECENT) };
}

void
wg_face_shape_clear (WgFaceShape *shape)
{
  g_return_if_fail (shape != NULL);

  g_clear_pointer (&shape->vertices, g_array_unref);
  g_clear_pointer (&shape->triangles, g_array_unref);
  g_clear_pointer (&shape->records, g_array_unref);
  g_clear_pointer (&shape->recent, g_free);
}

double
wg_face_shape_measure_area (const WgFaceShape *shape)
{
  g_return_val_if_fail (shape != NULL, 0);

  double twice = 0;

  for (guint i = 0; i < shape->triangles->len; i++)
    {
      WgVector first = wg_face_shape_get_corner (shape, i, 0);

      twice += wg_vector_length (
          wg_vector_cross (wg_vector_subtract (wg_face_shape_get_corner (shape, i, 1), first),
                           wg_vector_subtract (wg_face_shape_get_corner (shape, i, 2), first)));
    }
  return twice / 2;
}

void
wg_face_shape_reset (WgFaceShape *shape)
{
  g_array_set_size (shape->vertices, 0);
  g_array_set_size (shape->triangles, 0);
  g_array_set_size (shape->records, 0);
}

WgVertex *
wg_face_shape_add_vertex (WgFaceShape *shape)
{
  static const WgVertex blank = { .colour = WG_RGB (255, 255, 255) };

  g_array_append_val (shape->vertices, blank);
  return wg_face_shape_get_vertex (shape, shape->vertices->len - 1);
}

guint
wg_face_shape_share_vertex (WgFaceShape *shape, guint32 record, WgVertex **added)
{
  guint *index = &shape->recent[record % N_RECENT];

  *added = NULL;
  if (*index < shape->records->len && g_array_index (shape->records, guint32, *index) == record)
    return *index;
  *index = shape->records->len;
  g_array_append_val (shape->records, record);
  *added = wg_face_shape_add_vertex (shape);
  return *index;
}

void
wg_face_shape_add_triangle (WgFaceShape *shape, guint a, guint b, guint c)
{
  WgTriangle triangle = { { a, c, b } };

  g_array_append_val (shape->triangles, triangle);
}
