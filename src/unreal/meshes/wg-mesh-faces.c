#include "unreal/meshes/wg-mesh-faces.h"

#include "unreal/levels/wg-resolved-material.h"

#define DRAWING_FLAGS                                                                              \
  (WG_FLAG_MASKED | WG_FLAGS_BLENDED | WG_FLAG_ENVIRONMENT | WG_FLAG_TWO_SIDED |                   \
   WG_FLAG_NO_SMOOTH | WG_FLAG_UNLIT)

static WgFaceGroup
find_group (const WgUeMesh *mesh, guint number)
{
  const WgUeTriangle *triangle = &g_array_index (mesh->triangles, WgUeTriangle, number);

  return (WgFaceGroup){ MIN ((guint) triangle->slot, WG_STRAY_SLOT),
                        triangle->flags & DRAWING_FLAGS };
}

static int
compare_groups (WgFaceGroup a, WgFaceGroup b)
{
  return (a.slot - b.slot) ?: (int) a.flags - (int) b.flags;
}

static int
compare_triangles (gconstpointer a, gconstpointer b, gpointer mesh)
{
  return compare_groups (find_group (mesh, *(const guint *) a),
                         find_group (mesh, *(const guint *) b));
}

static guint
hash_wedge (gconstpointer wedge)
{
  guint32 words[3];

  memcpy (words, wedge, sizeof words);
  return (words[0] * 2654435761U) ^ (words[1] * 40503U >> 7) ^ (words[2] >> 11);
}

static gboolean
wedges_equal (gconstpointer a, gconstpointer b)
{
  const WgUeWedge *first = a, *second = b;

  return first->vertex == second->vertex && first->uv[0] == second->uv[0] &&
         first->uv[1] == second->uv[1];
}

static guint
add_wedge (WgMeshFaces *faces, GHashTable *known, const WgUeWedge *wedge)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (known, wedge));

  if (number == 0)
    {
      number = g_array_append_vals (faces->wedges, wedge, 1)->len;
      g_hash_table_insert (known, (gpointer) wedge, GUINT_TO_POINTER (number));
    }
  return number - 1;
}

WgMeshFaces *
wg_mesh_faces_new (const WgUeMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  WgMeshFaces *faces = g_new (WgMeshFaces, 1);
  g_autoptr (GHashTable) known = g_hash_table_new (hash_wedge, wedges_equal);
  /* Stored corners run clockwise as they are seen, unless the mesh's scale mirrors it. */
  int second = mesh->scale[0] * mesh->scale[1] * mesh->scale[2] < 0 ? 1 : 2;
  WgFaceGroup *last = NULL;

  *faces = (WgMeshFaces){ g_array_new (FALSE, FALSE, sizeof (WgFaceGroup)),
                          g_array_new (FALSE, FALSE, sizeof (WgUeWedge)),
                          g_array_new (FALSE, FALSE, sizeof (WgTriangle)),
                          g_array_new (FALSE, FALSE, sizeof (guint)) };
  for (guint i = 0; i < mesh->triangles->len; i++)
    if (!(g_array_index (mesh->triangles, WgUeTriangle, i).flags & WG_FLAG_INVISIBLE))
      g_array_append_val (faces->numbers, i);
  g_array_sort_with_data (faces->numbers, compare_triangles, (gpointer) mesh);

  for (guint i = 0; i < faces->numbers->len; i++)
    {
      guint number = g_array_index (faces->numbers, guint, i);
      const WgUeWedge *corners = g_array_index (mesh->triangles, WgUeTriangle, number).corners;
      WgFaceGroup group = find_group (mesh, number);
      WgTriangle triangle;

      if (last == NULL || compare_groups (*last, group) != 0)
        {
          group.first = i;
          g_array_append_val (faces->groups, group);
          last = &g_array_index (faces->groups, WgFaceGroup, faces->groups->len - 1);
          g_hash_table_remove_all (known);
        }
      last->count++;
      triangle.vertices[0] = add_wedge (faces, known, &corners[0]);
      triangle.vertices[1] = add_wedge (faces, known, &corners[second]);
      triangle.vertices[2] = add_wedge (faces, known, &corners[3 - second]);
      g_array_append_val (faces->triangles, triangle);
    }
  return faces;
}

void
wg_mesh_faces_free (WgMeshFaces *faces)
{
  g_return_if_fail (faces != NULL);

  g_array_unref (faces->groups);
  g_array_unref (faces->wedges);
  g_array_unref (faces->triangles);
  g_array_unref (faces->numbers);
  g_free (faces);
}

/* None are stored, so each is the sum of those of the triangles round its vertex. */
static WgVector *
find_normals (const WgMeshFaces *faces, const WgPose *pose)
{
  WgVector *normals = g_new0 (WgVector, pose->n_vertices + 1);

  for (guint i = 0; i < faces->triangles->len; i++)
    {
      const WgTriangle *triangle = &g_array_index (faces->triangles, WgTriangle, i);
      WgVector corners[3];
      int vertices[3];

      for (int j = 0; j < 3; j++)
        {
          vertices[j] = g_array_index (faces->wedges, WgUeWedge, triangle->vertices[j]).vertex;
          corners[j] = pose->vertices[vertices[j]];
        }

      WgVector normal = wg_axes_find_normal (WG_AXES_Z_UP_LEFT_HANDED, corners);
      for (int j = 0; j < 3; j++)
        normals[vertices[j]] = wg_vector_add (normals[vertices[j]], normal);
    }
  return normals;
}

WgMesh *
wg_mesh_faces_build (const WgMeshFaces *faces, const WgPose *pose)
{
  g_return_val_if_fail (faces != NULL && pose != NULL, NULL);

  WgMesh *mesh = wg_mesh_new (WG_VERTEX_UV | WG_VERTEX_NORMAL);
  g_autofree WgVector *normals = find_normals (faces, pose);

  for (guint i = 0; i < faces->wedges->len; i++)
    {
      const WgUeWedge *wedge = &g_array_index (faces->wedges, WgUeWedge, i);
      WgVector at = pose->vertices[wedge->vertex], normal = wg_vector_unit (normals[wedge->vertex]);

      wg_mesh_add_vertex (mesh, &(WgVertex){ { at.x, at.y, at.z },
                                             { wedge->uv[0], wedge->uv[1] },
                                             { normal.x, normal.y, normal.z } });
    }
  for (guint i = 0; i < faces->groups->len; i++)
    {
      const WgFaceGroup *group = &g_array_index (faces->groups, WgFaceGroup, i);

      wg_mesh_start_batch (mesh, i, WG_NO_LIGHTMAP);
      for (guint j = group->first; j < group->first + group->count; j++)
        wg_mesh_add_triangle (mesh, g_array_index (faces->triangles, WgTriangle, j),
                              g_array_index (faces->numbers, guint, j));
    }
  return mesh;
}

WgBox
wg_mesh_faces_measure (const WgMeshFaces *faces, const WgPose *pose)
{
  WgBox box = WG_EMPTY_BOX;

  g_return_val_if_fail (faces != NULL && pose != NULL, box);

  for (guint i = 0; i < faces->wedges->len; i++)
    wg_box_add (&box, pose->vertices[g_array_index (faces->wedges, WgUeWedge, i).vertex]);
  return box;
}

/* The vertices are in the order in which the triangles first name them. */
WgMesh *
wg_mesh_recolour (const WgMesh *mesh, WgVertexFunc func, gconstpointer data)
{
  g_return_val_if_fail (mesh != NULL && func != NULL, NULL);

  WgMesh *copy = wg_mesh_new (mesh->attributes | WG_VERTEX_COLOUR);

  for (guint i = 0; i < mesh->batches->len; i++)
    {
      const WgMeshBatch *batch = &g_array_index (mesh->batches, WgMeshBatch, i);

      wg_mesh_start_batch (copy, batch->material, WG_NO_LIGHTMAP);
      for (guint j = batch->first; j < batch->first + batch->count; j++)
        {
          WgTriangle triangle = g_array_index (mesh->triangles, WgTriangle, j);

          for (int corner = 0; corner < 3; corner++)
            if (triangle.vertices[corner] == copy->vertices->len)
              {
                WgVertex vertex = wg_mesh_get_vertex (mesh, copy->vertices->len);

                func (&vertex, batch->material, data);
                wg_mesh_add_vertex (copy, &vertex);
              }
          wg_mesh_add_triangle (copy, triangle, wg_mesh_get_info (mesh, j).face);
        }
    }
  return copy;
}

void
wg_vertex_reflect (WgVertex *vertex, const WgTransform *place, const WgEye *eye)
{
  WgVector normal = wg_transform_turn (place, wg_vector (vertex->normal));
  WgVector sight = wg_vector_unit (
      wg_vector_subtract (wg_transform_apply (place, wg_vector (vertex->position)), eye->position));
  WgVector reflected = wg_vector_add_scaled (sight, normal, -2 * wg_vector_dot (sight, normal));

  vertex->uv[0] = (float) (1 + wg_vector_dot (reflected, eye->right)) / 2;
  vertex->uv[1] = (float) (1 - wg_vector_dot (reflected, eye->up)) / 2;
}
