/* A mesh at one moment of one sequence, as plain data. The caller owns a pose, which borrows
 * nothing.
 *
 * A sequence is a position among the mesh's, or -1 for frame 0 or the reference pose. A phase runs
 * from 0 to 1 over one cycle. Positions are placed: they are where an actor that is at rest at the
 * origin, with a DrawScale of 1, would have them. They are always finite. */
#pragma once

#include "model/wg-quaternion.h"
#include "unreal/meshes/wg-rotation.h"
#include "unreal/meshes/wg-unreal-mesh.h"

typedef struct
{
  int n_vertices;
  WgVector *vertices;
  WgVector min; /* the bounds of all the vertices */
  WgVector max;
  int n_bones;
  WgVector *joints; /* the origin of each bone */
} WgPose;

WgPose *wg_pose_new (const WgUnrealMesh *mesh, int sequence, double phase);
/* One stored frame of a vertex mesh. A number beyond its frames gives the nearest. */
WgPose *wg_pose_new_for_frame (const WgUnrealMesh *mesh, int frame);
void wg_pose_free (WgPose *pose);

/* A bone's transform into its parent's space, or for the root into the mesh's stored space. */
WgBoneTransform wg_pose_sample_bone (const WgUnrealMesh *mesh,
                                     int sequence,
                                     double phase,
                                     int bone);
/* Returns a new array of the phases, from 0 up, between which a bone moves evenly. */
GArray *wg_pose_list_key_phases (const WgUnrealMesh *mesh, int sequence, int bone);
/* From the mesh's stored space to the placed one. It mirrors a skeletal mesh in Y. */
WgVector wg_pose_place (const WgUeMesh *mesh, WgVector stored);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPose, wg_pose_free)
