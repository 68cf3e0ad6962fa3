#include "model/gltf/wg-gltf-file.h"

#include "base/json/wg-json.h"
#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define ALIGNMENT 4
#define HEADER_BYTES 12
#define CHUNK_HEADER_BYTES 8

WgGltfFile *
wg_gltf_file_new (WgAxes axes, GCancellable *cancellable)
{
  WgGltfFile *file = g_new (WgGltfFile, 1);

  *file = (WgGltfFile){ axes, cancellable, .roots = g_string_new (NULL), g_byte_array_new () };
  for (int i = 0; i < WG_GLTF_N_LISTS; i++)
    file->lists[i] = g_string_new (NULL);
  return file;
}

void
wg_gltf_file_free (WgGltfFile *file)
{
  g_return_if_fail (file != NULL);

  for (int i = 0; i < WG_GLTF_N_LISTS; i++)
    g_string_free (file->lists[i], TRUE);
  g_string_free (file->roots, TRUE);
  g_clear_pointer (&file->buffer, g_byte_array_unref);
  g_free (file);
}

static gboolean
has_room (WgGltfFile *file, gsize size)
{
  size += file->buffer->len;
  for (int i = 0; i < WG_GLTF_N_LISTS; i++)
    size += file->lists[i]->len;
  file->is_too_large |= size > WG_MAX_GLB_BYTES;
  return !file->is_too_large;
}

gboolean
wg_gltf_file_has_failed (WgGltfFile *file)
{
  g_return_val_if_fail (file != NULL, TRUE);

  return !has_room (file, 0) || g_cancellable_is_cancelled (file->cancellable);
}

void
wg_gltf_append (GString *list, const char *format, ...)
{
  va_list arguments;

  g_return_if_fail (list != NULL && format != NULL);

  if (list->len > 0)
    g_string_append_c (list, ',');
  va_start (arguments, format);
  g_string_append_vprintf (list, format, arguments);
  va_end (arguments);
}

void
wg_gltf_append_floats (GString *json, const float *numbers, int count)
{
  g_return_if_fail (json != NULL && numbers != NULL && count > 0);

  for (int i = 0; i < count; i++)
    {
      g_autofree char *digits = wg_text_from_float (numbers[i]);

      g_string_append (g_string_append_c (json, i == 0 ? '[' : ','), digits);
    }
  g_string_append_c (json, ']');
}

char *
wg_gltf_quote (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ?: "unnamed", -1);
  GString *json = g_string_new (NULL);

  wg_json_append_string (json, valid);
  return g_string_free (json, FALSE);
}

int
wg_gltf_add (WgGltfFile *file, WgGltfList list, const char *format, ...)
{
  va_list arguments;

  g_return_val_if_fail (file != NULL && list < WG_GLTF_N_LISTS && format != NULL, 0);

  wg_gltf_append (file->lists[list], "{");
  va_start (arguments, format);
  g_string_append_vprintf (file->lists[list], format, arguments);
  va_end (arguments);
  g_string_append_c (file->lists[list], '}');
  return file->counts[list]++;
}

int
wg_gltf_add_view (WgGltfFile *file, const void *data, gsize size, WgGltfTarget target)
{
  static const guint8 padding[ALIGNMENT];
  char member[32] = "";

  g_return_val_if_fail (file != NULL && data != NULL && size > 0, 0);

  guint offset = file->buffer->len;

  if (!has_room (file, size))
    return 0;
  g_byte_array_append (file->buffer, data, size);
  g_byte_array_append (file->buffer, padding, -size % ALIGNMENT);
  if (target != WG_GLTF_OTHER_DATA)
    g_snprintf (member, sizeof member, ",\"target\":%d", target);
  return wg_gltf_add (file, WG_GLTF_BUFFER_VIEWS,
                      "\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%" G_GSIZE_FORMAT "%s", offset,
                      size, member);
}

static void
append_bounds (GString *json, const float *numbers, int width, gsize count)
{
  float least[4], most[4];

  for (int axis = 0; axis < width; axis++)
    {
      least[axis] = most[axis] = numbers[axis];
      for (gsize i = 1; i < count; i++)
        {
          least[axis] = MIN (least[axis], numbers[i * width + axis]);
          most[axis] = MAX (most[axis], numbers[i * width + axis]);
        }
    }
  wg_gltf_append_floats (g_string_append (json, ",\"min\":"), least, width);
  wg_gltf_append_floats (g_string_append (json, ",\"max\":"), most, width);
}

int
wg_gltf_add_accessor (WgGltfFile *file, WgGltfLayout layout, const void *data, gsize count)
{
  static const char *const types[] = { "MAT4", "SCALAR", "VEC2", "VEC3", "VEC4" };

  g_return_val_if_fail (file != NULL && data != NULL && count > 0, 0);
  g_return_val_if_fail (layout.width <= 4 || (layout.width == 16 && !layout.has_bounds), 0);

  g_autoptr (GString) bounds = g_string_new (NULL);
  int view = wg_gltf_add_view (
      file, data, count * layout.width * (layout.component == WG_GLTF_U16 ? 2 : 4), layout.target);

  if (layout.has_bounds)
    append_bounds (bounds, data, layout.width, count);
  return wg_gltf_add (file, WG_GLTF_ACCESSORS,
                      "\"bufferView\":%d,\"componentType\":%d,\"count\":%" G_GSIZE_FORMAT
                      ",\"type\":\"%s\"%s",
                      view, layout.component, count, types[layout.width % 16], bounds->str);
}

float
wg_gltf_convert_number (double number)
{
  return fabs (number) <= FLT_MAX ? (float) number : 0;
}

/* Exchanging two axes mirrors a left-handed space into a right-handed one. */
WgVector
wg_gltf_get_axis (const WgGltfFile *file, int axis)
{
  if (axis == 0 || file->axes == WG_AXES_Y_UP)
    return WG_IDENTITY.axes[axis];
  return axis == 1 ? (WgVector){ .z = 1 } : (WgVector){ .y = file->axes == WG_AXES_Z_UP ? -1 : 1 };
}

void
wg_gltf_convert_vector (const WgGltfFile *file, WgVector vector, float result[3])
{
  for (int i = 0; i < 3; i++)
    result[i] = wg_gltf_convert_number (wg_vector_dot (vector, wg_gltf_get_axis (file, i)));
}

/* In a mirror, a rotation turns the other way round its axis. */
void
wg_gltf_convert_rotation (const WgGltfFile *file, WgQuaternion rotation, float result[4])
{
  rotation = wg_quaternion_normalise (rotation);
  if (file->axes == WG_AXES_Z_UP_LEFT_HANDED)
    rotation = wg_quaternion_invert (rotation);
  wg_gltf_convert_vector (file, (WgVector){ rotation.x, rotation.y, rotation.z }, result);
  result[3] = (float) rotation.w;
}

static void
append_transform (const WgGltfFile *file, GString *json, WgTransform transform)
{
  float translation[3], rotation[4], scale[3];
  WgVector *axes = transform.axes;

  /* A node can mirror only by its scale. */
  if (wg_vector_dot (wg_vector_cross (axes[0], axes[1]), axes[2]) < 0)
    {
      axes[0] = wg_vector_scale (axes[0], -1);
      transform.scale[0] = -transform.scale[0];
    }
  for (int i = 0; i < 3; i++)
    scale[i] =
        wg_gltf_convert_number (transform.scale[i > 0 && file->axes != WG_AXES_Y_UP ? 3 - i : i]);
  wg_gltf_convert_vector (file, transform.origin, translation);
  wg_gltf_convert_rotation (file, wg_quaternion_from_axes (axes), rotation);
  if (translation[0] != 0 || translation[1] != 0 || translation[2] != 0)
    wg_gltf_append_floats (g_string_append (json, ",\"translation\":"), translation, 3);
  if (rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0)
    wg_gltf_append_floats (g_string_append (json, ",\"rotation\":"), rotation, 4);
  if (scale[0] != 1 || scale[1] != 1 || scale[2] != 1)
    wg_gltf_append_floats (g_string_append (json, ",\"scale\":"), scale, 3);
}

int
wg_gltf_add_node (WgGltfFile *file,
                  const char *name,
                  const WgTransform *transform,
                  const char *members)
{
  g_return_val_if_fail (file != NULL && transform != NULL, 0);

  g_autofree char *quoted = wg_gltf_quote (name);
  g_autoptr (GString) json = g_string_new (members);

  append_transform (file, json, *transform);
  return wg_gltf_add (file, WG_GLTF_NODES, "\"name\":%s%s", quoted, json->str);
}

/* The format forbids an empty list. */
static GString *
join_lists (const WgGltfFile *file)
{
  static const char *const names[WG_GLTF_N_LISTS] = {
    "nodes",    "meshes", "skins",    "animations", "materials",
    "textures", "images", "samplers", "accessors",  "bufferViews",
  };
  GString *json = g_string_new ("{\"asset\":{\"version\":\"2.0\",\"generator\":\"Waterglass\"}");

  if (file->roots->len > 0)
    wg_gltf_append (json, "\"scene\":0,\"scenes\":[{\"nodes\":[%s]}]", file->roots->str);
  for (int i = 0; i < WG_GLTF_N_LISTS; i++)
    if (file->counts[i] > 0)
      wg_gltf_append (json, "\"%s\":[%s]", names[i], file->lists[i]->str);
  if (file->buffer->len > 0)
    wg_gltf_append (json, "\"buffers\":[{\"byteLength\":%u}]", file->buffer->len);
  g_string_append_c (json, '}');
  while (json->len % ALIGNMENT != 0)
    g_string_append_c (json, ' ');
  return json;
}

static void
prepend_chunk_header (GByteArray *bytes, guint32 size, const char *type)
{
  guint8 header[CHUNK_HEADER_BYTES];

  memcpy (header, &size, sizeof size);
  memcpy (header + sizeof size, type, sizeof header - sizeof size);
  g_byte_array_prepend (bytes, header, sizeof header);
}

GBytes *
wg_gltf_file_finish (WgGltfFile *file, GError **error)
{
  g_return_val_if_fail (file != NULL && file->buffer != NULL, NULL);

  if (g_cancellable_set_error_if_cancelled (file->cancellable, error))
    return NULL;
  if (!has_room (file, 0))
    {
      wg_fail (error, WG_ERROR_LIMIT,
               _ ("As glTF this would be larger than the limit of %ld MiB. Export it as OBJ "
                  "instead."),
               WG_MAX_GLB_BYTES / WG_MIB);
      return NULL;
    }

  g_autoptr (GString) json = join_lists (file);
  GByteArray *bytes = g_steal_pointer (&file->buffer);
  if (bytes->len > 0)
    prepend_chunk_header (bytes, bytes->len, "BIN");
  g_byte_array_prepend (bytes, (const guint8 *) json->str, json->len);
  prepend_chunk_header (bytes, json->len, "JSON");

  const guint32 header[] = { 0x46546C67 /* "glTF" */, 2, HEADER_BYTES + bytes->len };
  return g_byte_array_free_to_bytes (
      g_byte_array_prepend (bytes, (const guint8 *) header, sizeof header));
}
