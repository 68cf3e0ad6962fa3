#include "model/wg-mesh.h"

#define POSITION_SIZE sizeof (float[3])

/* Applies `DO` to each attribute, in the order in which they are packed. Sizes that are constants
 * let the compiler copy each with a move or two. */
#define FOR_EACH_ATTRIBUTE(DO)                                                                     \
  DO (WG_VERTEX_UV, uv)                                                                            \
  DO (WG_VERTEX_NORMAL, normal)                                                                    \
  DO (WG_VERTEX_LAYER_UV, layer_uv)                                                                \
  DO (WG_VERTEX_LIGHT_UV, light_uv)                                                                \
  DO (WG_VERTEX_COLOUR, colour)

static gsize
measure_vertex (guint attributes)
{
  gsize size = POSITION_SIZE;

#define MEASURE(flag, member) size += attributes & (flag) ? sizeof ((WgVertex *) NULL)->member : 0;
  FOR_EACH_ATTRIBUTE (MEASURE)
  return size;
}

WgMesh *
wg_mesh_new (WgVertexAttributes attributes)
{
  static int last_id;
  WgMesh *mesh = g_atomic_rc_box_new (WgMesh);

  *mesh = (WgMesh){
    .id = (guint) g_atomic_int_add (&last_id, 1) + 1,
    .attributes = attributes,
    .vertices = g_array_new (FALSE, FALSE, measure_vertex (attributes)),
    .triangles = g_array_new (FALSE, FALSE, sizeof (WgTriangle)),
    .infos = g_array_new (FALSE, FALSE, sizeof (WgTriangleInfo)),
    .batches = g_array_new (FALSE, FALSE, sizeof (WgMeshBatch)),
    .bounds = WG_EMPTY_BOX,
    .vertex_size = measure_vertex (attributes),
  };
  wg_mesh_start_batch (mesh, 0, WG_NO_LIGHTMAP);
  return mesh;
}

WgMesh *
wg_mesh_ref (WgMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  return g_atomic_rc_box_acquire (mesh);
}

static void
mesh_clear (gpointer data)
{
  WgMesh *mesh = data;

  g_array_unref (mesh->vertices);
  g_array_unref (mesh->triangles);
  g_array_unref (mesh->infos);
  g_array_unref (mesh->batches);
  g_free (mesh->bvh);
}

void
wg_mesh_unref (WgMesh *mesh)
{
  g_return_if_fail (mesh != NULL);

  g_atomic_rc_box_release_full (mesh, mesh_clear);
}

void
wg_mesh_start_batch (WgMesh *mesh, guint material, int lightmap)
{
  g_return_if_fail (mesh != NULL);
  g_return_if_fail (lightmap == WG_NO_LIGHTMAP || (mesh->attributes & WG_VERTEX_LIGHT_UV));

  mesh->next_batch = (WgMeshBatch){ mesh->triangles->len, 0, material, lightmap };
  mesh->starts_batch = TRUE;
}

guint
wg_mesh_add_vertex (WgMesh *mesh, const WgVertex *vertex)
{
  guint8 packed[sizeof (WgVertex)], *at = packed + POSITION_SIZE;

  memcpy (packed, vertex->position, POSITION_SIZE);
#define PACK(flag, member)                                                                         \
  if (mesh->attributes & (flag))                                                                   \
    {                                                                                              \
      memcpy (at, &vertex->member, sizeof vertex->member);                                         \
      at += sizeof vertex->member;                                                                 \
    }
  FOR_EACH_ATTRIBUTE (PACK)
  wg_box_add (&mesh->bounds, wg_vector (vertex->position));
  g_array_append_vals (mesh->vertices, packed, 1);
  return mesh->vertices->len - 1;
}

WgVertex
wg_mesh_get_vertex (const WgMesh *mesh, guint index)
{
  const guint8 *at = (const guint8 *) wg_mesh_get_position (mesh, index);
  WgVertex vertex = { .colour = WG_RGB (255, 255, 255) };

  memcpy (vertex.position, at, POSITION_SIZE);
  at += POSITION_SIZE;
#define UNPACK(flag, member)                                                                       \
  if (mesh->attributes & (flag))                                                                   \
    {                                                                                              \
      memcpy (&vertex.member, at, sizeof vertex.member);                                           \
      at += sizeof vertex.member;                                                                  \
    }
  FOR_EACH_ATTRIBUTE (UNPACK)
  return vertex;
}

static void
append_triangle (WgMesh *mesh, WgTriangle triangle, WgTriangleInfo info)
{
  if (mesh->starts_batch)
    g_array_append_val (mesh->batches, mesh->next_batch);
  mesh->starts_batch = FALSE;
  g_array_index (mesh->batches, WgMeshBatch, mesh->batches->len - 1).count++;
  g_array_append_val (mesh->triangles, triangle);
  g_array_append_val (mesh->infos, info);
}

void
wg_mesh_add_triangle (WgMesh *mesh, WgTriangle triangle, int face)
{
  g_return_if_fail (mesh != NULL);
  g_return_if_fail (MAX (triangle.vertices[0], MAX (triangle.vertices[1], triangle.vertices[2])) <
                    mesh->vertices->len);

  for (int i = 0; i < 3 && mesh->starts_batch; i++)
    mesh->next_batch.centre = wg_vector_add_scaled (
        mesh->next_batch.centre, wg_vector (wg_mesh_get_position (mesh, triangle.vertices[i])),
        1.0 / 3);
  append_triangle (mesh, triangle, (WgTriangleInfo){ face });
}

void
wg_mesh_add_polygon (
    WgMesh *mesh, const WgVertex *corners, guint n_corners, WgWinding winding, int face)
{
  g_return_if_fail (mesh != NULL);
  g_return_if_fail (corners != NULL && n_corners >= 3);

  guint first = mesh->vertices->len;
  /* Of a triangle's two later corners, one lies opposite the edge that it shares with the triangle
   * after it, and the other opposite the edge that it shares with the one before. */
  int earlier = winding == WG_CLOCKWISE ? 2 : 1, later = 3 - earlier;

  for (guint i = 0; i < n_corners; i++)
    {
      wg_mesh_add_vertex (mesh, &corners[i]);
      if (mesh->starts_batch)
        mesh->next_batch.centre = wg_vector_add_scaled (
            mesh->next_batch.centre, wg_vector (corners[i].position), 1.0 / n_corners);
    }
  for (guint i = 1; i + 1 < n_corners; i++)
    {
      WgTriangle triangle = { { first } };

      triangle.vertices[earlier] = first + i;
      triangle.vertices[later] = first + i + 1;
      append_triangle (
          mesh, triangle,
          (WgTriangleInfo){ face, (i > 1) << later | (i + 2 < n_corners) << earlier, i > 1 });
    }
}

gsize
wg_mesh_get_offset (const WgMesh *mesh, WgVertexAttributes attribute)
{
  g_return_val_if_fail (mesh != NULL && (mesh->attributes & attribute), 0);

  return measure_vertex (mesh->attributes & (attribute - 1));
}

static int
compare_to_batch (const void *key, const void *element)
{
  guint triangle = *(const guint *) key;
  const WgMeshBatch *batch = element;

  return triangle < batch->first ? -1 : triangle - batch->first >= batch->count;
}

const WgMeshBatch *
wg_mesh_find_batch (const WgMesh *mesh, guint triangle)
{
  g_return_val_if_fail (mesh != NULL && triangle < mesh->triangles->len, NULL);

  return bsearch (&triangle, mesh->batches->data, mesh->batches->len, sizeof (WgMeshBatch),
                  compare_to_batch);
}

guint
wg_mesh_measure_polygon (const WgMesh *mesh, guint first)
{
  guint end = first + 1;

  while (end < mesh->triangles->len && wg_mesh_get_info (mesh, end).continues)
    end++;
  return end - first;
}
