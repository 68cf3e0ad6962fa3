#include "unreal/meshes/wg-pose.h"

/* Where a time falls between two keys of a track. */
typedef struct
{
  guint before;
  guint after;
  double fraction;
} Between;

static WgVector
blend (WgVector from, WgVector to, double fraction)
{
  return wg_vector_add_scaled (from, wg_vector_subtract (to, from), fraction);
}

static double
clamp_phase (double phase)
{
  return phase > 0 ? MIN (phase, 1) : 0;
}

WgVector
wg_pose_place (const WgUeMesh *mesh, WgVector stored)
{
  WgVector at = wg_vector_subtract (stored, wg_vector (mesh->origin));

  at = wg_rotator_apply (mesh->rotation,
                         (WgVector){ at.x * mesh->scale[0],
                                     at.y * mesh->scale[1] * (mesh->skeleton != NULL ? -1 : 1),
                                     at.z * mesh->scale[2] });
  return fabs (at.x) + fabs (at.y) + fabs (at.z) <= WG_MAX_COORDINATE ? at : (WgVector){ 0 };
}

static WgPose *
pose_new (const WgUnrealMesh *mesh)
{
  WgPose *pose = g_new0 (WgPose, 1);

  pose->n_vertices = mesh->n_vertices;
  pose->vertices = g_new0 (WgVector, pose->n_vertices);
  pose->n_bones = mesh->data->skeleton != NULL ? mesh->data->skeleton->bones->len : 0;
  pose->joints = g_new0 (WgVector, pose->n_bones);
  return pose;
}

static WgPose *
place_vertices (const WgUnrealMesh *mesh, WgPose *pose)
{
  for (int i = 0; i < pose->n_vertices; i++)
    {
      WgVector at = pose->vertices[i] = wg_pose_place (mesh->data, pose->vertices[i]);
      WgVector min = i > 0 ? pose->min : at, max = i > 0 ? pose->max : at;

      pose->min = (WgVector){ MIN (min.x, at.x), MIN (min.y, at.y), MIN (min.z, at.z) };
      pose->max = (WgVector){ MAX (max.x, at.x), MAX (max.y, at.y), MAX (max.z, at.z) };
    }
  return pose;
}

static WgVector
get_vertex (const WgUnrealMesh *mesh, gint64 frame, int vertex)
{
  const guint8 *frames = g_bytes_get_data (mesh->frames, NULL);
  gsize index = CLAMP (frame, 0, mesh->data->n_frames - 1) * mesh->n_vertices + vertex;
  float at[3];

  wg_ue_mesh_decode_vertex (mesh->data, frames + index * mesh->data->vertex_bytes, at);
  return wg_vector (at);
}

static WgPose *
blend_frames (const WgUnrealMesh *mesh, gint64 from, gint64 to, double fraction)
{
  WgPose *pose = pose_new (mesh);

  for (int i = 0; i < pose->n_vertices; i++)
    pose->vertices[i] = blend (get_vertex (mesh, from, i), get_vertex (mesh, to, i), fraction);
  return place_vertices (mesh, pose);
}

WgPose *
wg_pose_new_for_frame (const WgUnrealMesh *mesh, int frame)
{
  g_return_val_if_fail (mesh != NULL && mesh->frames != NULL, NULL);

  return blend_frames (mesh, frame, frame, 0);
}

/* After the last key it blends towards the first, which it reaches at the end of the move. */
static Between
find_keys (const WgUeAnimation *animation, const WgUeTrack *track, double time, double duration)
{
  guint count = track->times.count, before = 0;

  if (count < 2)
    return (Between){ 0 };

  const float *times = &g_array_index (animation->times, float, track->times.first);
  for (guint end = count; end - before > 1;)
    {
      guint middle = (before + end) / 2;

      *(times[middle] <= time ? &before : &end) = middle;
    }

  double span = (before + 1 < count ? times[before + 1] : duration) - times[before];
  return (Between){ before, (before + 1) % count,
                    span > 0 ? clamp_phase ((time - times[before]) / span) : 0 };
}

static const float *
get_key (const GArray *keys, WgUeRun run, guint index)
{
  gsize position = run.first + MIN (index, run.count - 1);

  return (const float *) (keys->data + position * g_array_get_element_size ((GArray *) keys));
}

static WgQuaternion
make_rotation (const float stored[4])
{
  return wg_quaternion_normalise ((WgQuaternion){ stored[0], stored[1], stored[2], stored[3] });
}

static void
apply_track (const WgUeAnimation *animation,
             const WgUeMove *move,
             guint index,
             double phase,
             WgBoneTransform *transform)
{
  const WgUeTrack *track =
      &g_array_index (animation->tracks, WgUeTrack, move->tracks.first + index);
  Between keys = find_keys (animation, track, phase * move->duration, move->duration);

  if (track->rotations.count > 0)
    transform->rotation = wg_quaternion_slerp (
        make_rotation (get_key (animation->rotations, track->rotations, keys.before)),
        make_rotation (get_key (animation->rotations, track->rotations, keys.after)),
        keys.fraction);
  if (track->positions.count > 0)
    transform->position = blend (
        wg_vector (get_key (animation->positions, track->positions, keys.before)),
        wg_vector (get_key (animation->positions, track->positions, keys.after)), keys.fraction);
}

static const WgUeMove *
find_move (const WgUnrealMesh *mesh, int sequence)
{
  return mesh->animation != NULL && (guint) sequence < mesh->animation->moves->len
             ? &g_array_index (mesh->animation->moves, WgUeMove, sequence)
             : NULL;
}

WgBoneTransform
wg_pose_sample_bone (const WgUnrealMesh *mesh, int sequence, double phase, int bone)
{
  const WgUeBone *stored = &g_array_index (mesh->data->skeleton->bones, WgUeBone, bone);
  const WgUeMove *move = find_move (mesh, sequence);
  WgBoneTransform transform = { make_rotation (stored->rotation), wg_vector (stored->position) };

  if (move != NULL && (guint) mesh->tracks[bone] < move->tracks.count)
    apply_track (mesh->animation, move, mesh->tracks[bone], clamp_phase (phase), &transform);
  /* What is stored is the conjugate, except for the root in Unreal Tournament. */
  if (bone > 0 || mesh->export.package->version >= WG_UE_FIRST_PACKED_ANIMATION)
    transform.rotation = wg_quaternion_invert (transform.rotation);
  return transform;
}

GArray *
wg_pose_list_key_phases (const WgUnrealMesh *mesh, int sequence, int bone)
{
  g_return_val_if_fail (mesh != NULL && mesh->data->skeleton != NULL, NULL);

  GArray *phases =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), &(double){ 0 }, 1);
  const WgUeMove *move = find_move (mesh, sequence);

  if (move != NULL && (guint) mesh->tracks[bone] < move->tracks.count)
    {
      const WgUeAnimation *animation = mesh->animation;
      WgUeRun times =
          g_array_index (animation->tracks, WgUeTrack, move->tracks.first + mesh->tracks[bone])
              .times;

      for (guint i = 0; i < times.count; i++)
        {
          double phase = g_array_index (animation->times, float, times.first + i) / move->duration;

          if (phase > 0 && phase < 1)
            g_array_append_val (phases, phase);
        }
    }
  return g_array_append_vals (phases, &(double){ 1 }, 1);
}

static WgPose *
pose_skeleton (const WgUnrealMesh *mesh, int sequence, double phase)
{
  const WgUeSkeleton *skeleton = mesh->data->skeleton;
  WgPose *pose = pose_new (mesh);
  g_autofree WgBoneTransform *bones = g_new0 (WgBoneTransform, pose->n_bones + 1);
  g_autofree gboolean *is_moved = g_new0 (gboolean, pose->n_vertices + 1);

  for (int i = 0; i < pose->n_bones; i++)
    {
      int parent = g_array_index (skeleton->bones, WgUeBone, i).parent;

      bones[i] = wg_pose_sample_bone (mesh, sequence, phase, i);
      if (parent >= 0)
        bones[i] = wg_bone_transform_combine (&bones[parent], &bones[i]);
      pose->joints[i] = wg_pose_place (mesh->data, bones[i].position);
    }
  for (guint i = 0; find_move (mesh, sequence) != NULL && i < skeleton->influences->len; i++)
    {
      const WgUeInfluence *influence = &g_array_index (skeleton->influences, WgUeInfluence, i);

      is_moved[influence->point] = TRUE;
      pose->vertices[influence->point] = wg_vector_add_scaled (
          pose->vertices[influence->point],
          wg_bone_transform_apply (&bones[influence->bone], wg_vector (influence->local)),
          influence->weight);
    }
  for (gsize i = 0; i < (gsize) pose->n_vertices; i++)
    if (!is_moved[i])
      pose->vertices[i] = wg_vector (&g_array_index (skeleton->points, float, 3 * i));
  return place_vertices (mesh, pose);
}

WgPose *
wg_pose_new (const WgUnrealMesh *mesh, int sequence, double phase)
{
  g_return_val_if_fail (mesh != NULL && sequence < (int) mesh->sequences->len, NULL);

  if (mesh->data->skeleton != NULL)
    return pose_skeleton (mesh, sequence, phase);
  if (sequence < 0)
    return wg_pose_new_for_frame (mesh, 0);

  const WgUeSequence *run = &g_array_index (mesh->sequences, WgUeSequence, sequence);
  gint64 count = MAX (run->n_frames, 1);
  double position = clamp_phase (phase) * count;
  gint64 whole = (gint64) position;
  return blend_frames (mesh, run->first_frame + whole % count,
                       run->first_frame + (whole + 1) % count, position - whole);
}

void
wg_pose_free (WgPose *pose)
{
  g_return_if_fail (pose != NULL);

  g_free (pose->vertices);
  g_free (pose->joints);
  g_free (pose);
}
