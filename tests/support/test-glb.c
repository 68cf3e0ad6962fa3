#include "support/test-glb.h"

#include "model/wg-quaternion.h"
#include "support/test-files.h"

#define JSON_START 20
#define NUMBER(array, index) g_array_index (array, double, index)

typedef struct
{
  const TestGlb *glb;
  JsonObject *animation;
  double seconds;
} Moment;

TestGlb *
test_glb_new (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (JsonParser) parser = json_parser_new ();
  TestGlb *glb = g_new (TestGlb, 1);
  guint32 header[JSON_START / 4];

  g_assert_cmpuint (size, >, JSON_START);
  memcpy (header, data, JSON_START);
  g_assert_cmpmem (data, 8, "glTF\2\0\0\0", 8);
  g_assert_cmpuint (header[2], ==, size);
  g_assert_cmpuint (size % 4 + header[3] % 4, ==, 0);
  g_assert_true (json_parser_load_from_data (parser, data + JSON_START, header[3], NULL));
  *glb = (TestGlb){ bytes, json_node_dup_object (json_parser_get_root (parser)),
                    (const guint8 *) data + MIN (JSON_START + header[3] + 8, size) };
  return glb;
}

TestGlb *
test_glb_load (const char *path)
{
  char *data;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  return test_glb_new (g_bytes_new_take (data, size));
}

void
test_glb_free (TestGlb *glb)
{
  json_object_unref (glb->json);
  g_bytes_unref (glb->bytes);
  g_free (glb);
}

static guint
count (JsonObject *object, const char *list)
{
  return json_object_has_member (object, list) ? test_json_count (object, list) : 0;
}

static JsonObject *
get (JsonObject *object, const char *list, gint64 index)
{
  return json_array_get_object_element (json_object_get_array_member (object, list), index);
}

static gint64
integer (JsonObject *object, const char *member)
{
  return json_object_get_int_member_with_default (object, member, -1);
}

static gint64
element (JsonObject *object, const char *list, guint index)
{
  return json_array_get_int_element (json_object_get_array_member (object, list), index);
}

guint
test_glb_count (const TestGlb *glb, const char *list)
{
  return count (glb->json, list);
}

JsonObject *
test_glb_get (const TestGlb *glb, const char *list, gint64 index)
{
  return get (glb->json, list, index);
}

static const void *
find_data (const TestGlb *glb, JsonObject *user)
{
  return glb->buffer +
         integer (test_glb_get (glb, "bufferViews", integer (user, "bufferView")), "byteOffset");
}

GArray *
test_glb_read (const TestGlb *glb, gint64 index)
{
  JsonObject *accessor = test_glb_get (glb, "accessors", index);
  const char *type = json_object_get_string_member (accessor, "type");
  gint64 component = integer (accessor, "componentType");
  GArray *numbers =
      g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)),
                        integer (accessor, "count") * (type[0] == 'S'   ? 1
                                                       : type[0] == 'M' ? 16
                                                                        : type[3] - '0'));

  if (json_object_has_member (accessor, "sparse"))
    {
      JsonObject *sparse = json_object_get_object_member (accessor, "sparse");
      const guint32 *places = find_data (glb, json_object_get_object_member (sparse, "indices"));
      const float *values = find_data (glb, json_object_get_object_member (sparse, "values"));

      for (int i = 0; i < integer (sparse, "count"); i++)
        NUMBER (numbers, places[i]) = values[i];
      return numbers;
    }

  const void *data = find_data (glb, accessor);
  for (guint i = 0; i < numbers->len; i++)
    NUMBER (numbers, i) = component == 5123   ? ((const guint16 *) data)[i]
                          : component == 5125 ? ((const guint32 *) data)[i]
                                              : (double) ((const float *) data)[i];
  return numbers;
}

WgImage *
test_glb_load_image (const TestGlb *glb, guint index)
{
  JsonObject *image = test_glb_get (glb, "images", index);
  JsonObject *view = test_glb_get (glb, "bufferViews", integer (image, "bufferView"));

  return test_load_png (test_take (
      "embedded.png", g_bytes_new (find_data (glb, image), integer (view, "byteLength"))));
}

static WgQuaternion
make_rotation (const double *at)
{
  return (WgQuaternion){ at[0], at[1], at[2], at[3] };
}

static void
sample (const Moment *moment, JsonObject *sampler, gboolean is_rotation, double *value, guint width)
{
  g_autoptr (GArray) times = test_glb_read (moment->glb, integer (sampler, "input"));
  g_autoptr (GArray) values = test_glb_read (moment->glb, integer (sampler, "output"));
  gsize before = 0;

  while (before + 1 < times->len && NUMBER (times, before + 1) <= moment->seconds)
    before++;

  gsize after = MIN (before + 1, times->len - 1);
  const double *from = &NUMBER (values, before * width), *to = &NUMBER (values, after * width);
  double fraction = after == before ? 0
                                    : (moment->seconds - NUMBER (times, before)) /
                                          (NUMBER (times, after) - NUMBER (times, before));
  for (guint i = 0; i < width; i++)
    value[i] = from[i] + (to[i] - from[i]) * fraction;
  if (is_rotation)
    {
      WgQuaternion rotation =
          wg_quaternion_slerp (make_rotation (from), make_rotation (to), fraction);

      memcpy (value, &rotation, sizeof rotation);
    }
}

/* `value` starts as the default. */
static void
evaluate (const Moment *moment, gint64 index, const char *path, double *value, guint width)
{
  JsonObject *node = test_glb_get (moment->glb, "nodes", index);

  for (guint i = 0; i < count (node, path); i++)
    value[i] = json_array_get_double_element (json_object_get_array_member (node, path), i);
  for (guint i = 0; moment->animation != NULL && i < count (moment->animation, "channels"); i++)
    {
      JsonObject *channel = get (moment->animation, "channels", i);
      JsonObject *target = json_object_get_object_member (channel, "target");

      if (integer (target, "node") == index &&
          g_str_equal (json_object_get_string_member (target, "path"), path))
        sample (moment, get (moment->animation, "samplers", integer (channel, "sampler")),
                g_str_equal (path, "rotation"), value, width);
    }
}

/* A parent of a scaled node leaves axes that are not square, which a WgTransform can still apply.
 */
static void
place_node (const Moment *moment, gint64 index, const WgTransform *parent, WgTransform *places)
{
  JsonObject *node = test_glb_get (moment->glb, "nodes", index);
  double at[3] = { 0 }, rotation[4] = { 0, 0, 0, 1 }, scale[3] = { 1, 1, 1 };
  WgTransform *place = &places[index];

  evaluate (moment, index, "translation", at, 3);
  evaluate (moment, index, "rotation", rotation, 4);
  evaluate (moment, index, "scale", scale, 3);
  *place = WG_IDENTITY;
  for (int i = 0; i < 3; i++)
    place->axes[i] = wg_transform_turn (
        parent,
        wg_quaternion_apply (make_rotation (rotation), wg_vector_scale (place->axes[i], scale[i])));
  place->origin = wg_transform_apply (parent, (WgVector){ at[0], at[1], at[2] });
  for (guint i = 0; i < count (node, "children"); i++)
    place_node (moment, element (node, "children", i), place, places);
}

static void
apply_shapes (const Moment *moment, gint64 node, JsonObject *primitive, GArray *positions)
{
  guint n_shapes = count (primitive, "targets");
  g_autofree double *weights = g_new0 (double, n_shapes + 1);

  evaluate (moment, node, "weights", weights, n_shapes);
  for (guint i = 0; i < n_shapes; i++)
    if (weights[i] != 0)
      {
        g_autoptr (GArray) moves =
            test_glb_read (moment->glb, integer (get (primitive, "targets", i), "POSITION"));

        for (guint j = 0; j < moves->len; j++)
          NUMBER (positions, j) += weights[i] * NUMBER (moves, j);
      }
}

static void
apply_skin (const TestGlb *glb,
            JsonObject *skin,
            JsonObject *attributes,
            const WgTransform *places,
            GArray *positions)
{
  g_autoptr (GArray) matrices = test_glb_read (glb, integer (skin, "inverseBindMatrices"));
  g_autoptr (GArray) rest = g_array_copy (positions);
  WgVector *moved = memset (positions->data, 0, positions->len * sizeof (double));

  for (int set = 0; set < 2; set++)
    {
      char joints_name[] = "JOINTS_0", weights_name[] = "WEIGHTS_0";

      joints_name[7] = weights_name[8] = "01"[set];
      if (!json_object_has_member (attributes, joints_name))
        break;

      g_autoptr (GArray) joints = test_glb_read (glb, integer (attributes, joints_name));
      g_autoptr (GArray) weights = test_glb_read (glb, integer (attributes, weights_name));
      for (guint i = 0; i < joints->len; i++)
        {
          gsize joint = (gsize) NUMBER (joints, i);
          const double *m = &NUMBER (matrices, 16 * joint);
          WgTransform unbind = {
            { { m[0], m[1], m[2] }, { m[4], m[5], m[6] }, { m[8], m[9], m[10] } },
            { 1, 1, 1 },
            { m[12], m[13], m[14] }
          };
          WgVector local = wg_transform_apply (&unbind, ((const WgVector *) rest->data)[i / 4]);

          moved[i / 4] = wg_vector_add_scaled (
              moved[i / 4], wg_transform_apply (&places[element (skin, "joints", joint)], local),
              NUMBER (weights, i));
        }
    }
}

static void
add_corners (const Moment *moment, guint index, const WgTransform *places, GArray *corners)
{
  const TestGlb *glb = moment->glb;
  JsonObject *node = test_glb_get (glb, "nodes", index);
  JsonObject *mesh = test_glb_get (glb, "meshes", integer (node, "mesh"));

  for (guint i = 0; i < count (mesh, "primitives"); i++)
    {
      JsonObject *primitive = get (mesh, "primitives", i);
      JsonObject *attributes = json_object_get_object_member (primitive, "attributes");
      g_autoptr (GArray) positions = test_glb_read (glb, integer (attributes, "POSITION"));
      g_autoptr (GArray) indices = test_glb_read (glb, integer (primitive, "indices"));

      apply_shapes (moment, index, primitive, positions);
      if (integer (node, "skin") >= 0)
        apply_skin (glb, test_glb_get (glb, "skins", integer (node, "skin")), attributes, places,
                    positions);
      for (guint j = 0; j < indices->len; j++)
        {
          WgVector corner = wg_transform_apply (
              &places[index], ((const WgVector *) positions->data)[(gsize) NUMBER (indices, j)]);

          g_array_append_val (corners, corner);
        }
    }
}

GArray *
test_glb_pose (const TestGlb *glb, const char *animation, double seconds)
{
  Moment moment = { glb,
                    animation ? test_json_find (glb->json, "animations", "name", animation) : NULL,
                    seconds };
  JsonObject *scene = test_glb_get (glb, "scenes", 0);
  g_autofree WgTransform *places = g_new0 (WgTransform, test_glb_count (glb, "nodes") + 1);
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (WgVector));

  g_assert_true (animation == NULL || moment.animation != NULL);
  for (guint i = 0; i < count (scene, "nodes"); i++)
    place_node (&moment, element (scene, "nodes", i), &WG_IDENTITY, places);
  for (guint i = 0; i < test_glb_count (glb, "nodes"); i++)
    if (json_object_has_member (test_glb_get (glb, "nodes", i), "mesh"))
      add_corners (&moment, i, places, corners);
  return corners;
}

WgBox
test_glb_measure (const TestGlb *glb, const char *animation, double seconds)
{
  g_autoptr (GArray) corners = test_glb_pose (glb, animation, seconds);
  WgBox box = WG_EMPTY_BOX;

  for (guint i = 0; i < corners->len; i++)
    wg_box_add (&box, g_array_index (corners, WgVector, i));
  return box;
}
