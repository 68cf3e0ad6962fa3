#include "model/gltf/wg-gltf-rig.h"

#define SET_SIZE 4 /* glTF gives a vertex its joints in sets of so many */

static const WgJointWeights *
get_weights (const WgRig *rig, const GArray *vertices, guint index)
{
  return &g_array_index (rig->weights, WgJointWeights, g_array_index (vertices, guint, index));
}

/* The weights of a vertex must add up to 1, so one that has none follows the first joint. */
static void
fill_set (const WgJointWeights *all, guint set, guint16 *joints, float *weights)
{
  double sum = 0;

  for (guint i = 0; i < all->count; i++)
    sum += all->weights[i];
  for (guint i = set * SET_SIZE; i < MIN (all->count, (set + 1) * SET_SIZE); i++)
    {
      joints[i % SET_SIZE] = all->joints[i];
      weights[i % SET_SIZE] = (float) (all->weights[i] / sum);
    }
  if (all->count == 0 && set == 0)
    weights[0] = 1;
}

void
wg_gltf_add_weights (WgGltfFile *file,
                     const WgRig *rig,
                     const GArray *vertices,
                     GString *attributes)
{
  g_return_if_fail (file != NULL && rig != NULL && vertices != NULL && attributes != NULL);

  guint most = 1;

  for (guint i = 0; i < vertices->len; i++)
    most = MAX (most, get_weights (rig, vertices, i)->count);
  for (guint set = 0; set * SET_SIZE < most; set++)
    {
      g_autofree guint16 *joints = g_new0 (guint16, (gsize) SET_SIZE * vertices->len);
      g_autofree float *weights = g_new0 (float, (gsize) SET_SIZE * vertices->len);

      for (gsize i = 0; i < vertices->len; i++)
        fill_set (get_weights (rig, vertices, i), set, joints + SET_SIZE * i,
                  weights + SET_SIZE * i);
      wg_gltf_append (
          attributes, "\"JOINTS_%u\":%d", set,
          wg_gltf_add_accessor (file, (WgGltfLayout){ WG_GLTF_U16, SET_SIZE, WG_GLTF_VERTICES },
                                joints, vertices->len));
      wg_gltf_append (
          attributes, "\"WEIGHTS_%u\":%d", set,
          wg_gltf_add_accessor (file, (WgGltfLayout){ WG_GLTF_FLOAT, SET_SIZE, WG_GLTF_VERTICES },
                                weights, vertices->len));
    }
}

/* Takes a direction of the model into a joint's space. `joint` is its transform into the rig's. */
static WgVector
unbind (const WgRig *rig, const WgBoneTransform *joint, WgVector direction)
{
  double along[3];

  for (int i = 0; i < 3; i++)
    along[i] = wg_vector_dot (direction, rig->space.axes[i]) / rig->space.scale[i];
  return wg_quaternion_apply (wg_quaternion_invert (joint->rotation),
                              (WgVector){ along[0], along[1], along[2] });
}

static int
add_inverse_bind_matrices (WgGltfFile *file, const WgRig *rig)
{
  g_autofree WgBoneTransform *rests = g_new0 (WgBoneTransform, rig->joints->len);
  g_autofree float *matrices = g_new0 (float, (gsize) 16 * rig->joints->len);

  for (gsize i = 0; i < rig->joints->len; i++)
    {
      const WgJoint *joint = &g_array_index (rig->joints, WgJoint, i);
      float *matrix = matrices + 16 * i;

      rests[i] = joint->parent < 0
                     ? joint->rest
                     : wg_bone_transform_combine (&rests[joint->parent], &joint->rest);

      WgVector back = wg_vector_scale (wg_transform_apply (&rig->space, rests[i].position), -1);
      for (gsize column = 0; column < 4; column++)
        wg_gltf_convert_vector (
            file, unbind (rig, &rests[i], column < 3 ? wg_gltf_get_axis (file, column) : back),
            matrix + 4 * column);
      matrix[15] = 1;
    }
  return wg_gltf_add_accessor (file, (WgGltfLayout){ WG_GLTF_FLOAT, 16 }, matrices,
                               rig->joints->len);
}

/* `parent` is -1 for the skeleton itself. */
static char *
list_children (const WgRig *rig, int parent, int first_node)
{
  g_autoptr (GString) children = g_string_new (NULL);

  for (int i = parent + 1; i < (int) rig->joints->len; i++)
    if (g_array_index (rig->joints, WgJoint, i).parent == parent)
      wg_gltf_append (children, "%d", first_node + i);
  return children->len > 0 ? g_strdup_printf (",\"children\":[%s]", children->str) : NULL;
}

/* Returns the number of the skin. The joints are the next nodes of the file. */
static int
add_skeleton (WgGltfFile *file, const WgRig *rig)
{
  int first_node = file->counts[WG_GLTF_NODES];
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_autofree char *roots = list_children (rig, -1, first_node);

  for (guint i = 0; i < rig->joints->len; i++)
    {
      const WgJoint *joint = &g_array_index (rig->joints, WgJoint, i);
      g_autofree char *children = list_children (rig, i, first_node);
      WgTransform rest = WG_IDENTITY;

      for (int axis = 0; axis < 3; axis++)
        rest.axes[axis] = wg_quaternion_apply (joint->rest.rotation, rest.axes[axis]);
      rest.origin = joint->rest.position;
      wg_gltf_append (nodes, "%d", wg_gltf_add_node (file, joint->name, &rest, children));
    }
  wg_gltf_append (file->roots, "%d", wg_gltf_add_node (file, "Skeleton", &rig->space, roots));
  return wg_gltf_add (file, WG_GLTF_SKINS, "\"inverseBindMatrices\":%d,\"joints\":[%s]",
                      add_inverse_bind_matrices (file, rig), nodes->str);
}

typedef struct
{
  WgGltfFile *file;
  GString *samplers;
  GString *channels;
  int n_channels;
} Animation;

static void
add_channel (Animation *animation, int input, int output, int node, const char *path)
{
  wg_gltf_append (animation->samplers, "{\"input\":%d,\"output\":%d}", input, output);
  wg_gltf_append (animation->channels, "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}",
                  animation->n_channels++, node, path);
}

/* The times of a file must rise strictly, so a key that is no later than the last is left out. */
static gboolean
take_time (GArray *times, double seconds)
{
  float time = MAX (wg_gltf_convert_number (seconds), 0);

  if (times->len > 0 && time <= g_array_index (times, float, times->len - 1))
    return FALSE;
  g_array_append_val (times, time);
  return TRUE;
}

static int
add_times (WgGltfFile *file, const GArray *times)
{
  return wg_gltf_add_accessor (file, (WgGltfLayout){ WG_GLTF_FLOAT, 1, .has_bounds = TRUE },
                               times->data, times->len);
}

/* Every shape has a weight at every key, and all but one are 0, so the accessor is a sparse one. */
static void
add_shape_keys (Animation *animation, const WgRig *rig, const GArray *keys, int node)
{
  WgGltfFile *file = animation->file;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (float));
  g_autofree guint32 *places = g_new (guint32, keys->len);
  g_autofree float *ones = g_new (float, keys->len);

  for (guint i = 0; i < keys->len; i++)
    if (take_time (times, g_array_index (keys, WgRigKey, i).seconds))
      {
        guint last = times->len - 1;

        places[last] = last * rig->n_shapes + g_array_index (keys, WgRigKey, i).shape;
        ones[last] = 1;
      }
  file->is_too_large |= (guint64) times->len * rig->n_shapes > G_MAXUINT32;

  int indices = wg_gltf_add_view (file, places, times->len * sizeof *places, WG_GLTF_OTHER_DATA);
  int values = wg_gltf_add_view (file, ones, times->len * sizeof *ones, WG_GLTF_OTHER_DATA);
  int weights = wg_gltf_add (
      file, WG_GLTF_ACCESSORS,
      "\"componentType\":%d,\"count\":%u,\"type\":\"SCALAR\",\"sparse\":{\"count\":%u,"
      "\"indices\":{\"bufferView\":%d,\"componentType\":%d},\"values\":{\"bufferView\":%d}}",
      WG_GLTF_FLOAT, times->len * rig->n_shapes, times->len, indices, WG_GLTF_U32, values);
  add_channel (animation, add_times (file, times), weights, node, "weights");
}

/* A rotation and its negative are the same, but not every reader takes the shorter arc. */
static void
keep_to_one_side (float rotation[4], const float before[4])
{
  float cosine = 0;

  for (int i = 0; i < 4; i++)
    cosine += rotation[i] * before[i];
  for (int i = 0; i < 4 && cosine < 0; i++)
    rotation[i] = -rotation[i];
}

static void
add_joint_keys (Animation *animation, const GArray *keys, int node)
{
  WgGltfFile *file = animation->file;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (float));
  g_autofree float *positions = g_new0 (float, (gsize) 3 * keys->len);
  g_autofree float *rotations = g_new0 (float, (gsize) 4 * keys->len);

  for (guint i = 0; i < keys->len; i++)
    {
      const WgRigKey *key = &g_array_index (keys, WgRigKey, i);
      gsize at = times->len;

      if (!take_time (times, key->seconds))
        continue;
      wg_gltf_convert_vector (file, key->transform.position, positions + 3 * at);
      wg_gltf_convert_rotation (file, key->transform.rotation, rotations + 4 * at);
      if (at > 0)
        keep_to_one_side (rotations + 4 * at, rotations + 4 * (at - 1));
    }

  int input = add_times (file, times);
  add_channel (
      animation, input,
      wg_gltf_add_accessor (file, (WgGltfLayout){ WG_GLTF_FLOAT, 3 }, positions, times->len), node,
      "translation");
  add_channel (
      animation, input,
      wg_gltf_add_accessor (file, (WgGltfLayout){ WG_GLTF_FLOAT, 4 }, rotations, times->len), node,
      "rotation");
}

/* `node` is that of the first joint, or of a mesh that has shapes. */
static void
add_clip (WgGltfFile *file, const WgRig *rig, guint clip, int node)
{
  g_autoptr (GString) samplers = g_string_new (NULL), channels = g_string_new (NULL);
  g_autofree char *name = wg_gltf_quote (rig->clips->pdata[clip]);
  Animation animation = { file, samplers, channels };

  for (guint track = 0; track < MAX (rig->joints->len, 1); track++)
    {
      g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (WgRigKey));

      rig->list_keys (rig, clip, track, keys);
      if (keys->len > 0 && rig->joints->len > 0)
        add_joint_keys (&animation, keys, node + (int) track);
      else if (keys->len > 0 && rig->n_shapes > 0)
        add_shape_keys (&animation, rig, keys, node);
    }
  if (animation.n_channels > 0)
    wg_gltf_add (file, WG_GLTF_ANIMATIONS, "\"name\":%s,\"samplers\":[%s],\"channels\":[%s]", name,
                 samplers->str, channels->str);
}

void
wg_gltf_add_rigged_node (WgGltfFile *file, const WgRig *rig, const char *name, int mesh)
{
  g_return_if_fail (file != NULL && rig != NULL);

  int moved = file->counts[WG_GLTF_NODES];
  g_autoptr (GString) members = g_string_new (NULL);

  g_string_printf (members, ",\"mesh\":%d", mesh);
  if (rig->joints->len > 0)
    wg_gltf_append (members, "\"skin\":%d", add_skeleton (file, rig));
  wg_gltf_append (file->roots, "%d", wg_gltf_add_node (file, name, &WG_IDENTITY, members->str));
  for (guint i = 0; i < rig->clips->len && !wg_gltf_file_has_failed (file); i++)
    add_clip (file, rig, i, moved);
}
