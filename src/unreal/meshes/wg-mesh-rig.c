#include "unreal/meshes/wg-mesh-rig.h"

static WgMesh *
make_shape (const WgRig *rig, guint frame)
{
  const WgTexturedMesh *self = rig->data;
  g_autoptr (WgPose) pose = wg_pose_new_for_frame (self->mesh, (int) frame);

  return wg_mesh_faces_build (self->faces, pose);
}

/* A sequence blends back to its first frame, so that it loops. Frames that the mesh lacks are all
 * alike, and need a key only at each end. */
static void
list_frames (const WgRig *rig, guint clip, guint joint, GArray *keys)
{
  const WgUnrealMesh *mesh = ((const WgTexturedMesh *) rig->data)->mesh;
  const WgUeSequence *sequence = &g_array_index (mesh->sequences, WgUeSequence, clip);
  gint64 count = MAX (sequence->n_frames, 1), last = mesh->data->n_frames - 1;

  for (gint64 i = 0; i <= count; i++)
    {
      gint64 frame = sequence->first_frame + i % count;
      WgRigKey key = { (double) i / wg_sequence_get_rate (sequence), CLAMP (frame, 0, last) };

      g_array_append_val (keys, key);
      if (frame < 0 || frame > last)
        i = MAX (i, MIN (frame < 0 ? i - frame : count, count - 1) - 1);
    }
}

/* Placing a skeletal mesh mirrors it in Y. A skeleton under a mirror would turn its skin inside out
 * in some readers, so the bones are mirrored instead. */
static WgBoneTransform
sample_bone (const WgUnrealMesh *mesh, int sequence, double phase, guint bone)
{
  WgBoneTransform transform = wg_pose_sample_bone (mesh, sequence, phase, (int) bone);

  transform.position.y = -transform.position.y;
  transform.rotation.x = -transform.rotation.x;
  transform.rotation.z = -transform.rotation.z;
  return transform;
}

static void
list_bone_keys (const WgRig *rig, guint clip, guint joint, GArray *keys)
{
  const WgUnrealMesh *mesh = ((const WgTexturedMesh *) rig->data)->mesh;
  const WgUeSequence *sequence = &g_array_index (mesh->sequences, WgUeSequence, clip);
  double seconds = MAX (sequence->n_frames, 1) / wg_sequence_get_rate (sequence);
  g_autoptr (GArray) phases = wg_pose_list_key_phases (mesh, (int) clip, (int) joint);

  for (guint i = 0; i < phases->len; i++)
    {
      double phase = g_array_index (phases, double, i);
      WgRigKey key = { phase * seconds, .transform = sample_bone (mesh, (int) clip, phase, joint) };

      g_array_append_val (keys, key);
    }
}

static void
add_skeleton (WgRig *rig, const WgTexturedMesh *self)
{
  const WgUeMesh *data = self->mesh->data;
  const WgUeSkeleton *skeleton = data->skeleton;
  g_autofree WgJointWeights *points = g_new0 (WgJointWeights, skeleton->points->len + 1);

  for (guint i = 0; i < skeleton->bones->len; i++)
    {
      const WgUeBone *bone = &g_array_index (skeleton->bones, WgUeBone, i);
      WgJoint joint = { bone->name, bone->parent, sample_bone (self->mesh, -1, 0, i) };

      g_array_append_val (rig->joints, joint);
    }
  for (guint i = 0; i < skeleton->influences->len; i++)
    {
      const WgUeInfluence *influence = &g_array_index (skeleton->influences, WgUeInfluence, i);

      wg_joint_weights_add (&points[influence->point], influence->bone, influence->weight);
    }
  for (guint i = 0; i < self->faces->wedges->len; i++)
    g_array_append_val (rig->weights,
                        points[g_array_index (self->faces->wedges, WgUeWedge, i).vertex]);
  rig->space = wg_rotator_make_transform (data->rotation, wg_pose_place (data, (WgVector){ 0 }));
  for (int i = 0; i < 3; i++)
    rig->space.scale[i] = data->scale[i];
  rig->list_keys = list_bone_keys;
}

WgRig *
wg_mesh_rig_new (const WgTexturedMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  WgRig *rig = wg_rig_new (mesh);
  const WgUeMesh *data = mesh->mesh->data;

  if (data->skeleton != NULL)
    add_skeleton (rig, mesh);
  else if (data->n_frames > 1)
    {
      rig->n_shapes = data->n_frames;
      rig->make_shape = make_shape;
      rig->list_keys = list_frames;
    }
  for (guint i = 0; i < mesh->mesh->sequences->len && rig->list_keys != NULL; i++)
    g_ptr_array_add (rig->clips,
                     (gpointer) g_array_index (mesh->mesh->sequences, WgUeSequence, i).name);
  return rig;
}
