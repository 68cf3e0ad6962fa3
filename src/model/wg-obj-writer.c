#include "model/wg-obj-writer.h"

#include "base/output/wg-output.h"
#include "base/wg-text.h"
#include "image/png/wg-png.h"

#define UNQUOTABLE " \t\r\n#"
#define FILE_NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."
#define LONGEST_FILE_NAME 160

typedef struct
{
  const WgModel *model;
  const WgObjStyle *style;
  GString *text;
  GPtrArray *used; /* the materials, in the order in which they were first named */
  GHashTable *used_names;
  guint n_written; /* vertices */

  /* The part that is being written. */
  const WgPart *part;
  gboolean is_moved;
  const WgMaterial *material;
  guint32 *numbers; /* of each of its vertices in the file; 0 until it is written */
} Writer;

/* OBJ cannot quote white space, so that is replaced. The name's hash then keeps the stem apart
 * from those of other OBJs. */
static char *
make_stem (const char *name)
{
  gsize length = strlen (name) - (g_str_has_suffix (name, ".obj") ? strlen (".obj") : 0);
  g_autofree char *stem = g_strndup (name, length);
  gboolean is_changed = FALSE;

  for (char *at = stem; *at != '\0'; at++)
    if ((guchar) *at <= ' ' || *at == '#' || *at == '\\')
      {
        *at = '_';
        is_changed = TRUE;
      }
  return is_changed ? g_strdup_printf ("%s-%08x", stem, g_str_hash (name))
                    : g_steal_pointer (&stem);
}

static char *
make_word (const char *name)
{
  return g_strdelimit (g_strdelimit (wg_text_make_visible (name ?: "unnamed"), "\\", '/'),
                       UNQUOTABLE, '_');
}

/* A material's name comes from a file, so it must not be able to name another folder. */
static char *
make_picture_name (const WgObjStyle *style, const char *stem, const char *material)
{
  g_autofree char *safe =
      g_strcanon (g_strndup (material, LONGEST_FILE_NAME), FILE_NAME_CHARACTERS, '_');

  if (style->picture_name != NULL)
    return g_strdup_printf ("%s_%s.png", stem, style->picture_name);
  if (g_str_equal (safe, material))
    return g_strdup_printf ("%s_textures/%s.png", stem, safe);
  return g_strdup_printf ("%s_textures/%s-%08x.png", stem, safe, g_str_hash (material));
}

static void
append_number (Writer *writer, double value, const char *rounded_format)
{
  char digits[400];
  float single = (float) value;

  if (!isfinite (single))
    value = single = 0;
  g_string_append_c (writer->text, ' ');
  if (writer->style->rounds)
    g_string_append (writer->text, g_ascii_formatd (digits, sizeof digits, rounded_format, value));
  else if (!writer->style->is_bare && fabsf (single) < 1e9F && single == truncf (single))
    g_string_append_printf (writer->text, "%d", (int) single);
  else
    {
      g_autofree char *shortest = wg_text_from_float (single);

      g_string_append (writer->text, shortest);
    }
}

static void
append_vector (Writer *writer, const char *keyword, WgVector at)
{
  /* Exchanging two axes mirrors a left-handed space into a right-handed one. */
  if (writer->style->y_up && writer->model->axes != WG_AXES_Y_UP)
    at = (WgVector){ at.x, at.z, writer->model->axes == WG_AXES_Z_UP ? -at.y : at.y };
  g_string_append (writer->text, keyword);
  append_number (writer, at.x, "%.4f");
  append_number (writer, at.y, "%.4f");
  append_number (writer, at.z, "%.4f");
}

/* Most parts are not moved, and their numbers are written as they are stored, even -0. */
static gboolean
is_moved (const WgPart *part)
{
  const WgTransform *transform = &part->transform;
  gboolean moved = wg_vector_length (transform->origin) != 0;

  for (int i = 0; i < 3; i++)
    moved |= transform->scale[i] != 1 ||
             wg_vector_length (wg_vector_subtract (transform->axes[i], WG_IDENTITY.axes[i])) != 0;
  return moved;
}

static void
write_vertex (Writer *writer, guint index, const WgMapping *mapping)
{
  const WgMesh *mesh = writer->part->mesh;
  WgVertex vertex = wg_mesh_get_vertex (mesh, index);
  WgVector position = wg_vector (vertex.position), normal = wg_vector (vertex.normal);

  if (writer->is_moved)
    {
      position = wg_transform_apply (&writer->part->transform, position);
      normal = wg_transform_turn (&writer->part->transform, normal);
    }
  append_vector (writer, "v", position);
  for (int shift = 0;
       shift < 24 && !writer->style->omits_colours && (mesh->attributes & WG_VERTEX_COLOUR);
       shift += 8)
    append_number (writer, (float) (vertex.colour >> shift & 255) / 255, "%.4f");
  if (mesh->attributes & WG_VERTEX_UV)
    {
      g_string_append (writer->text, "\nvt");
      append_number (writer, wg_mapping_apply (mapping, 0, vertex.uv[0]), "%.6f");
      /* OBJ counts v from an image's last row. */
      append_number (writer, 1 - wg_mapping_apply (mapping, 1, vertex.uv[1]), "%.6f");
    }
  if (mesh->attributes & WG_VERTEX_NORMAL)
    append_vector (writer, "\nvn", normal);
  g_string_append_c (writer->text, '\n');
  writer->numbers[index] = ++writer->n_written;
}

static void
write_triangle (Writer *writer, guint triangle)
{
  const WgMesh *mesh = writer->part->mesh;

  g_string_append_c (writer->text, 'f');
  for (int i = 0; i < 3; i++)
    {
      gint64 number = writer->numbers[wg_mesh_get_corner (mesh, triangle, i)];
      char digits[24];

      g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT,
                  writer->style->is_bare ? number - writer->n_written - 1 : number);
      g_string_append (g_string_append_c (writer->text, ' '), digits);
      if (mesh->attributes & (WG_VERTEX_UV | WG_VERTEX_NORMAL))
        g_string_append (g_string_append_c (writer->text, '/'),
                         mesh->attributes & WG_VERTEX_UV ? digits : "");
      if (mesh->attributes & WG_VERTEX_NORMAL)
        g_string_append (g_string_append_c (writer->text, '/'), digits);
    }
  g_string_append_c (writer->text, '\n');
}

static void
use_material (Writer *writer, const WgMaterial *material)
{
  if (material == writer->material || writer->style->is_bare)
    return;

  char *name = make_word (material->name);
  g_string_append_printf (writer->text, "usemtl %s\n", name);
  if (g_hash_table_add (writer->used_names, name))
    g_ptr_array_add (writer->used, (gpointer) material);
  writer->material = material;
}

/* Writes those of its vertices that are not in the file yet, and then its triangles. A fan's
 * vertices keep their order, whichever way it winds. */
static void
write_polygon (Writer *writer, guint first, const WgMaterial *material)
{
  const WgMesh *mesh = writer->part->mesh;
  guint count = wg_mesh_measure_polygon (mesh, first);

  use_material (writer, material);
  for (guint i = first; i < first + count; i++)
    {
      guint a = wg_mesh_get_corner (mesh, i, 0), b = wg_mesh_get_corner (mesh, i, 1),
            c = wg_mesh_get_corner (mesh, i, 2);
      const guint corners[] = { a, MIN (b, c), MAX (b, c) };

      for (int j = 0; j < 3; j++)
        if (writer->numbers[corners[j]] == 0)
          write_vertex (writer, corners[j], &material->base.mapping);
    }
  for (guint i = first; i < first + count; i++)
    write_triangle (writer, i);
}

static int
compare_faces (gconstpointer a, gconstpointer b, gpointer mesh)
{
  return wg_mesh_get_info (mesh, *(const guint *) a).face -
         wg_mesh_get_info (mesh, *(const guint *) b).face;
}

/* Returns the first triangle of each visible polygon. */
static GArray *
list_polygons (const Writer *writer)
{
  WgMesh *mesh = writer->part->mesh;
  GArray *polygons = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < mesh->triangles->len; i += wg_mesh_measure_polygon (mesh, i))
    if (wg_material_is_exported (wg_model_find_material (writer->model, writer->part, i)))
      g_array_append_val (polygons, i);
  if (writer->style->face_groups != NULL)
    g_array_sort_with_data (polygons, compare_faces, mesh);
  return polygons;
}

static void
start_part (Writer *writer)
{
  const WgPart *part = writer->part;
  const WgMesh *mesh = part->mesh;

  writer->material = NULL;
  if (writer->style->is_bare)
    for (int end = 0; end < 2; end++, writer->n_written++)
      {
        append_vector (writer, "v", end == 0 ? mesh->bounds.mins : mesh->bounds.maxs);
        g_string_append_c (writer->text, '\n');
      }
  if (part->name != NULL)
    {
      g_autofree char *name = make_word (part->name);

      g_string_append_printf (writer->text, "o %s\n", name);
    }
  if (writer->style->is_bare || writer->style->face_groups != NULL || mesh->batches->len > 1)
    return;

  /* With one material there is one mapping, so even the vertices that are not used can be kept. */
  const WgMaterial *material = wg_model_get_material (
      writer->model, part,
      mesh->batches->len > 0 ? g_array_index (mesh->batches, WgMeshBatch, 0).material : 0);
  if (!wg_material_is_exported (material))
    return;
  for (guint i = 0; i < mesh->vertices->len; i++)
    write_vertex (writer, i, &material->base.mapping);
  use_material (writer, material);
}

static void
write_part (Writer *writer, const WgPart *part)
{
  g_autofree guint32 *numbers = g_new0 (guint32, part->mesh->vertices->len + 1);
  int last_face = 0;

  writer->part = part;
  writer->is_moved = is_moved (part);
  writer->numbers = numbers;
  start_part (writer);

  g_autoptr (GArray) polygons = list_polygons (writer);
  for (guint i = 0; i < polygons->len; i++)
    {
      guint first = g_array_index (polygons, guint, i);
      int face = wg_mesh_get_info (part->mesh, first).face;

      if (writer->style->face_groups != NULL && (i == 0 || face != last_face))
        {
          g_string_append_printf (writer->text, "g %s%d\n", writer->style->face_groups, face);
          writer->material = NULL;
        }
      last_face = face;
      write_polygon (writer, first, wg_model_find_material (writer->model, writer->part, first));
    }
  writer->numbers = NULL;
}

/* `stem` names the library, and may be NULL. `used` gets the materials. */
static GString *
format_obj (const WgModel *model, const WgObjStyle *style, const char *stem, GPtrArray *used)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Writer writer = { model, style, g_string_new (style->comment), used, names };

  if (stem != NULL)
    g_string_append_printf (writer.text, "mtllib %s.mtl\n", stem);
  for (guint i = 0; i < model->parts->len; i++)
    {
      const WgPart *part = &g_array_index (model->parts, WgPart, i);

      if (part->mesh != NULL && !part->is_hidden)
        write_part (&writer, part);
    }
  return writer.text;
}

char *
wg_model_format_obj (const WgModel *model, const WgObjStyle *style)
{
  g_return_val_if_fail (model != NULL && style != NULL, NULL);

  g_autoptr (GPtrArray) used = g_ptr_array_new ();

  return g_string_free (format_obj (model, style, NULL, used), FALSE);
}

static gboolean
save_picture (WgOutputFolder *folder, const char *name, const WgMaterial *material, GError **error)
{
  g_autoptr (WgImage) image =
      (material->flags & WG_MATERIAL_MASKED ? wg_image_ref
                                            : wg_image_make_opaque) (material->base.image);
  g_autoptr (GBytes) png = wg_png_encode (image);

  return wg_output_folder_save (folder, name, png, error);
}

static gboolean
save_library (WgOutputFolder *folder,
              const WgObjStyle *style,
              const char *stem,
              const GPtrArray *used,
              GError **error)
{
  g_autofree char *library_name = g_strconcat (stem, ".mtl", NULL);
  g_autoptr (GString) library = g_string_new (NULL);
  g_autoptr (GHashTable) saved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < used->len; i++)
    {
      const WgMaterial *material = used->pdata[i];
      g_autofree char *name = make_word (material->name),
                      *picture = make_picture_name (style, stem, name);

      g_string_append_printf (library, "newmtl %s\nKd", name);
      for (int shift = 0; shift < 24; shift += 8)
        {
          char digits[G_ASCII_DTOSTR_BUF_SIZE];

          g_string_append_printf (library, " %s",
                                  g_ascii_formatd (digits, sizeof digits, "%.4g",
                                                   (material->colour >> shift & 255) / 255.0));
        }
      g_string_append_c (library, '\n');
      if (material->base.image == NULL)
        continue;
      g_string_append_printf (library, "map_Kd %s\n", picture);
      if (material->flags & WG_MATERIAL_MASKED)
        g_string_append_printf (library, "map_d %s\n", picture);
      if (g_hash_table_add (saved, g_strdup (picture)) &&
          !save_picture (folder, picture, material, error))
        return FALSE;
    }
  return wg_output_folder_save_text (folder, library_name, library, error);
}

gboolean
wg_model_write_obj (const WgModel *model,
                    const WgObjStyle *style,
                    WgOutputFolder *folder,
                    const char *path,
                    GError **error)
{
  g_return_val_if_fail (model != NULL && style != NULL && path != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  g_autofree char *name = g_path_get_basename (path), *stem = make_stem (name);
  g_autoptr (GPtrArray) used = g_ptr_array_new ();
  g_autoptr (GString) obj = format_obj (model, style, folder != NULL ? stem : NULL, used);

  if (folder == NULL)
    return wg_output_save_text (path, obj, error);
  /* The OBJ comes last, so that it never names a file that is not there. */
  return save_library (folder, style, stem, used, error) &&
         wg_output_folder_save_text (folder, name, obj, error);
}
