/* The faces of a mesh that are drawn, sorted into groups that look alike, from which a model's mesh
 * is built for any pose. The caller owns the faces, which borrow nothing and never change. */
#pragma once

#include "model/wg-camera.h"
#include "unreal/meshes/wg-pose.h"

/* Every slot that no mesh could have counts as this one. */
#define WG_STRAY_SLOT WG_MAX_MESH_SLOTS

typedef struct
{
  int slot;
  guint32 flags;
  guint first; /* of `triangles` */
  guint count;
} WgFaceGroup;

typedef struct
{
  GArray *groups;    /* WgFaceGroup; the number of a group is that of its material */
  GArray *wedges;    /* WgUeWedge, each of which becomes a vertex of one group */
  GArray *triangles; /* WgTriangle, over the wedges */
  GArray *numbers;   /* for each of those, the guint that is its place among the stored ones */
} WgMeshFaces;

WgMeshFaces *wg_mesh_faces_new (const WgUeMesh *mesh);
void wg_mesh_faces_free (WgMeshFaces *faces);

/* Returns a new mesh with smooth normals. Its faces are numbered as the stored triangles are. */
WgMesh *wg_mesh_faces_build (const WgMeshFaces *faces, const WgPose *pose);
/* Returns the box round what is drawn of a pose. */
WgBox wg_mesh_faces_measure (const WgMeshFaces *faces, const WgPose *pose);

/* Changes a vertex of the group with that number. */
typedef void (*WgVertexFunc) (WgVertex *vertex, guint group, gconstpointer data);
/* Returns a copy, with colours, of a mesh that was built here, after `func` has seen each vertex.
 */
WgMesh *wg_mesh_recolour (const WgMesh *mesh, WgVertexFunc func, gconstpointer data);
/* Gives a vertex the texture coordinates of an environment map, as `eye` sees it. */
void wg_vertex_reflect (WgVertex *vertex, const WgTransform *place, const WgEye *eye);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMeshFaces, wg_mesh_faces_free)
