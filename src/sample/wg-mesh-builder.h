/* Writes meshes and animations into a package under construction. Plans are borrowed, and each
 * function returns the reference of what it wrote. */
#pragma once

#include "sample/wg-package-builder.h"
#include "unreal/package/wg-ue-mesh.h"

typedef struct
{
  const char *class_name; /* "Mesh", "LodMesh" or "SkeletalMesh" */
  /* Every frame, one after another, in whole numbers; or the points of a skeletal mesh. */
  const float (*vertices)[3];
  int n_vertices; /* of one frame */
  int n_frames;
  gboolean has_wide_vertices;
  gboolean has_weapon; /* the first three vertices of a LodMesh hold one */
  const WgUeTriangle *triangles;
  int n_triangles;
  const WgUeSequence *sequences;
  int n_sequences;
  const int *textures;
  int n_textures;
  float scale[3];
  float origin[3];
  int rotation[3];

  const WgUeBone *bones;
  int n_bones;
  const WgUeInfluence *influences; /* in order of bone */
  int n_influences;
  int animation;
  gboolean has_float_wedges;
} WgMeshPlan;

typedef struct
{
  float time; /* in seconds, to the hundredth */
  float rotation[4];
  float position[3];
} WgKeyPlan;

typedef struct
{
  const char *bone;
  const WgKeyPlan *keys;
  int n_keys;
} WgTrackPlan;

int wg_package_builder_add_mesh (WgPackageBuilder *builder,
                                 const char *path,
                                 const WgMeshPlan *plan);
/* It has one sequence, which lasts its frames over its rate. From version 70 its keys are packed.
 */
int wg_package_builder_add_animation (WgPackageBuilder *builder,
                                      const char *path,
                                      const WgUeSequence *sequence,
                                      const WgTrackPlan *tracks,
                                      int n_tracks);
