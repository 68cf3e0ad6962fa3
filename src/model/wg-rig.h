/* How a mesh moves, for export: by a skeleton, or by blending between shapes. A rig owns its
 * arrays, and borrows the names in them and its `data`. It asks its maker for shapes and keys as
 * they are needed, so that they are never all in memory. */
#pragma once

#include "model/wg-mesh.h"
#include "model/wg-quaternion.h"

#define WG_MOST_JOINT_WEIGHTS 8

typedef struct
{
  const char *name;
  int parent;           /* an earlier joint, or -1 */
  WgBoneTransform rest; /* into the parent's space, in the pose that the mesh has */
} WgJoint;

/* The joints that move one vertex, from the strongest down. */
typedef struct
{
  guint count;
  guint16 joints[WG_MOST_JOINT_WEIGHTS];
  float weights[WG_MOST_JOINT_WEIGHTS];
} WgJointWeights;

/* Between two keys, everything is blended linearly. */
typedef struct
{
  double seconds;
  guint shape;               /* in a rig without joints */
  WgBoneTransform transform; /* of a joint, into its parent's space */
} WgRigKey;

typedef struct _WgRig WgRig;
struct _WgRig
{
  GArray *joints;    /* WgJoint */
  GArray *weights;   /* if there are joints, a WgJointWeights for each vertex of the mesh */
  WgTransform space; /* from that of a joint without a parent to the mesh's */

  guint n_shapes;
  /* Returns a new mesh with the same vertices, moved. */
  WgMesh *(*make_shape) (const WgRig *rig, guint shape);

  GPtrArray *clips; /* the name of each animation */
  /* Appends the WgRigKey of one joint in order, or those of the shapes if there are no joints. */
  void (*list_keys) (const WgRig *rig, guint clip, guint joint, GArray *keys);
  gconstpointer data;
};

WgRig *wg_rig_new (gconstpointer data);
void wg_rig_free (WgRig *rig);

/* Adds to a joint's weight, unless `weight` is not positive. When there is no room for another
 * joint, the weakest is left out. */
void wg_joint_weights_add (WgJointWeights *weights, guint16 joint, float weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgRig, wg_rig_free)
