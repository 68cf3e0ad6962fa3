#include "model/gltf/wg-gltf-writer.h"

#include "model/gltf/wg-gltf-materials.h"
#include "model/gltf/wg-gltf-rig.h"

#define NO_MESH (-1)

/* The triangles of one material. It has vertices of its own, since a material maps their UVs. */
typedef struct
{
  const WgMaterial *material;
  GArray *indices;  /* guint32 */
  GArray *vertices; /* for each of its own, the number in the mesh */
  GString *targets;
} Primitive;

typedef struct
{
  const WgModel *model;
  WgGltfFile *file;
  WgGltfMaterials *materials;
  GHashTable *meshes; /* the number of each that is written, by its id and its materials */
} Writer;

static void
primitive_free (gpointer data)
{
  g_autofree Primitive *primitive = data;

  g_array_unref (primitive->indices);
  g_array_unref (primitive->vertices);
  g_string_free (primitive->targets, TRUE);
}

/* Its indices are those of the mesh until now. `numbers` is all zeros before and after. */
static void
renumber (Primitive *primitive, guint32 *numbers)
{
  for (guint i = 0; i < primitive->indices->len; i++)
    {
      guint32 *index = &g_array_index (primitive->indices, guint32, i);

      if (numbers[*index] == 0)
        numbers[*index] = g_array_append_vals (primitive->vertices, index, 1)->len;
      *index = numbers[*index] - 1;
    }
  for (guint i = 0; i < primitive->vertices->len; i++)
    numbers[g_array_index (primitive->vertices, guint, i)] = 0;
}

static GPtrArray *
list_primitives (const WgModel *model, const WgPart *part)
{
  const WgMesh *mesh = part->mesh;
  GPtrArray *primitives = g_ptr_array_new_with_free_func (primitive_free);
  g_autoptr (GHashTable) by_material = g_hash_table_new (NULL, NULL);
  g_autofree guint32 *numbers = g_new0 (guint32, mesh->vertices->len + 1);

  for (guint i = 0; i < mesh->batches->len; i++)
    {
      const WgMeshBatch *batch = &g_array_index (mesh->batches, WgMeshBatch, i);
      const WgMaterial *material = wg_model_get_material (model, part, batch->material);
      Primitive *primitive = g_hash_table_lookup (by_material, material);

      if (!wg_material_is_exported (material))
        continue;
      if (primitive == NULL)
        {
          primitive = g_new (Primitive, 1);
          *primitive =
              (Primitive){ material, g_array_new (FALSE, FALSE, sizeof (guint32)),
                           g_array_new (FALSE, FALSE, sizeof (guint)), g_string_new (NULL) };
          g_ptr_array_add (primitives, primitive);
          g_hash_table_insert (by_material, (gpointer) material, primitive);
        }
      g_array_append_vals (primitive->indices,
                           &g_array_index (mesh->triangles, WgTriangle, batch->first),
                           3 * batch->count);
    }
  for (guint i = 0; i < primitives->len; i++)
    renumber (primitives->pdata[i], numbers);
  return primitives;
}

/* The attribute 0 stands for the position. */
static void
convert_attribute (const WgGltfFile *file,
                   const WgMaterial *material,
                   const WgVertex *vertex,
                   guint attribute,
                   float result[4])
{
  if (attribute == WG_VERTEX_UV)
    for (int i = 0; i < 2; i++)
      result[i] =
          wg_gltf_convert_number (wg_mapping_apply (&material->base.mapping, i, vertex->uv[i]));
  else if (attribute == WG_VERTEX_COLOUR)
    wg_gltf_convert_colour (vertex->colour, result);
  else if (attribute == WG_VERTEX_NORMAL)
    {
      WgVector normal = wg_vector_unit (wg_vector (vertex->normal));

      /* The format has no way to say that a vertex faces nowhere. */
      wg_gltf_convert_vector (
          file, fabs (wg_vector_length (normal) - 1) < 1e-4 ? normal : wg_gltf_get_axis (file, 1),
          result);
    }
  else
    wg_gltf_convert_vector (file, wg_vector (vertex->position), result);
}

/* Unless `base` is NULL, what is written is the difference from that. */
static int
add_attribute (WgGltfFile *file,
               const Primitive *primitive,
               const WgMesh *mesh,
               const WgMesh *base,
               guint attribute)
{
  gsize width = attribute == WG_VERTEX_UV ? 2 : 3, count = primitive->vertices->len;
  g_autofree float *numbers = g_new (float, width *count);

  for (gsize i = 0; i < count; i++)
    {
      guint index = g_array_index (primitive->vertices, guint, i);
      WgVertex vertex = wg_mesh_get_vertex (mesh, index);
      float value[4] = { 0 }, from[4] = { 0 };

      convert_attribute (file, primitive->material, &vertex, attribute, value);
      if (base != NULL)
        {
          vertex = wg_mesh_get_vertex (base, index);
          convert_attribute (file, primitive->material, &vertex, attribute, from);
        }
      for (gsize axis = 0; axis < width; axis++)
        numbers[width * i + axis] = value[axis] - from[axis];
    }
  return wg_gltf_add_accessor (
      file, (WgGltfLayout){ WG_GLTF_FLOAT, (int) width, WG_GLTF_VERTICES, attribute == 0 }, numbers,
      count);
}

static GString *
add_shape (WgGltfFile *file, const Primitive *primitive, const WgMesh *mesh, const WgMesh *base)
{
  GString *attributes = g_string_new (NULL);

  wg_gltf_append (attributes, "\"POSITION\":%d", add_attribute (file, primitive, mesh, base, 0));
  if (mesh->attributes & WG_VERTEX_NORMAL)
    wg_gltf_append (attributes, "\"NORMAL\":%d",
                    add_attribute (file, primitive, mesh, base, WG_VERTEX_NORMAL));
  return attributes;
}

/* Returns the names of the shapes. Each is made once, and only one is in memory at a time. */
static GString *
add_targets (WgGltfFile *file, const GPtrArray *primitives, const WgMesh *mesh, const WgRig *rig)
{
  GString *names = g_string_new (NULL);

  for (guint shape = 0; rig != NULL && shape < rig->n_shapes && !wg_gltf_file_has_failed (file);
       shape++)
    {
      g_autoptr (WgMesh) moved = rig->make_shape (rig, shape);

      wg_gltf_append (names, "\"Frame %u\"", shape);
      for (guint i = 0; i < primitives->len; i++)
        {
          const Primitive *primitive = primitives->pdata[i];
          g_autoptr (GString) attributes = add_shape (file, primitive, moved, mesh);

          wg_gltf_append (primitive->targets, "{%s}", attributes->str);
        }
    }
  return names;
}

static void
add_primitive (
    Writer *writer, const Primitive *primitive, const WgMesh *mesh, const WgRig *rig, GString *list)
{
  WgGltfFile *file = writer->file;
  g_autoptr (GString) attributes = add_shape (file, primitive, mesh, NULL);
  gboolean has_uv = (mesh->attributes & WG_VERTEX_UV) != 0;

  if (has_uv)
    wg_gltf_append (attributes, "\"TEXCOORD_0\":%d",
                    add_attribute (file, primitive, mesh, NULL, WG_VERTEX_UV));
  if ((mesh->attributes & WG_VERTEX_COLOUR) &&
      (primitive->material->flags & WG_MATERIAL_VERTEX_COLOURS))
    wg_gltf_append (attributes, "\"COLOR_0\":%d",
                    add_attribute (file, primitive, mesh, NULL, WG_VERTEX_COLOUR));
  if (rig != NULL && rig->joints->len > 0)
    wg_gltf_add_weights (file, rig, primitive->vertices, attributes);

  int indices = wg_gltf_add_accessor (file, (WgGltfLayout){ WG_GLTF_U32, 1, WG_GLTF_INDICES },
                                      primitive->indices->data, primitive->indices->len);
  wg_gltf_append (list, "{\"attributes\":{%s},\"indices\":%d,\"material\":%d", attributes->str,
                  indices, wg_gltf_materials_add (writer->materials, primitive->material, has_uv));
  if (primitive->targets->len > 0)
    wg_gltf_append (list, "\"targets\":[%s]", primitive->targets->str);
  g_string_append_c (list, '}');
}

static int
add_mesh (Writer *writer, const WgPart *part, const WgRig *rig)
{
  g_autoptr (GPtrArray) primitives = list_primitives (writer->model, part);
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *name = wg_gltf_quote (part->name ?: "Model");

  if (primitives->len == 0)
    return NO_MESH;

  g_autoptr (GString) shapes = add_targets (writer->file, primitives, part->mesh, rig);
  for (guint i = 0; i < primitives->len && !wg_gltf_file_has_failed (writer->file); i++)
    add_primitive (writer, primitives->pdata[i], part->mesh, rig, list);
  if (shapes->len > 0)
    g_string_append (g_string_prepend (shapes, ",\"extras\":{\"targetNames\":["), "]}");
  return wg_gltf_add (writer->file, WG_GLTF_MESHES, "\"name\":%s,\"primitives\":[%s]%s", name,
                      list->str, shapes->str);
}

static void
add_part (Writer *writer, const WgPart *part, const WgRig *rig)
{
  g_autofree char *key = g_strdup_printf ("%" G_GUINT64_FORMAT " %u %d", part->mesh->id,
                                          part->first_material, rig != NULL);

  if (!g_hash_table_contains (writer->meshes, key))
    g_hash_table_insert (writer->meshes, g_strdup (key),
                         GINT_TO_POINTER (add_mesh (writer, part, rig)));

  int mesh = GPOINTER_TO_INT (g_hash_table_lookup (writer->meshes, key));
  g_autofree char *member = g_strdup_printf (",\"mesh\":%d", mesh);
  if (mesh != NO_MESH && rig != NULL)
    wg_gltf_add_rigged_node (writer->file, rig, part->name, mesh);
  else if (mesh != NO_MESH)
    wg_gltf_append (
        writer->file->roots, "%d",
        wg_gltf_add_node (writer->file, part->name ?: "Model", &part->transform, member));
}

GBytes *
wg_model_encode_glb (const WgModel *model,
                     const WgRig *rig,
                     GCancellable *cancellable,
                     GError **error)
{
  g_return_val_if_fail (model != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  g_autoptr (WgGltfFile) file = wg_gltf_file_new (model->axes, cancellable);
  g_autoptr (WgGltfMaterials) materials = wg_gltf_materials_new (file);
  g_autoptr (GHashTable) meshes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Writer writer = { model, file, materials, meshes };

  for (guint i = 0; i < model->parts->len && !wg_gltf_file_has_failed (file); i++)
    {
      const WgPart *part = &g_array_index (model->parts, WgPart, i);

      if (part->mesh != NULL && !part->is_hidden)
        add_part (&writer, part, i == 0 ? rig : NULL);
    }
  for (guint i = 0; i < model->markers->len; i++)
    {
      const WgMarker *marker = &g_array_index (model->markers, WgMarker, i);
      WgTransform place = WG_IDENTITY;

      place.origin = marker->position;
      wg_gltf_append (file->roots, "%d", wg_gltf_add_node (file, marker->label, &place, NULL));
    }
  wg_gltf_materials_finish (materials);
  return wg_gltf_file_finish (file, error);
}
