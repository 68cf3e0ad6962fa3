/* A bounding volume hierarchy over a mesh's triangles, for the picker. The triangles are sorted
 * along a Morton curve, and each box holds a fixed number of the next level's, so that the tree is
 * built in linear time and needs no pointers. It takes about 7.5 bytes a triangle. */
#pragma once

#include "model/wg-mesh.h"

/* Box N of level 0 holds the entries of `order` from N times this on. On any other level it holds
 * the boxes of the level below likewise. */
#define WG_BVH_BRANCHES 8
#define WG_BVH_MOST_LEVELS 11

typedef struct
{
  float mins[3];
  float maxs[3];
} WgBvhBox;

typedef struct
{
  guint32 *order; /* the numbers of the triangles */
  int n_levels;   /* the last has one box; a mesh without triangles has no level */
  WgBvhBox *boxes[WG_BVH_MOST_LEVELS];
  guint counts[WG_BVH_MOST_LEVELS];
} WgBvh;

/* The first call builds it, which for a large mesh belongs on a worker. The mesh must be complete.
 * The result is borrowed from the mesh, and any thread may ask. */
const WgBvh *wg_mesh_get_bvh (WgMesh *mesh);
