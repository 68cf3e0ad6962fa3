/* What follows the properties of a Mesh, a LodMesh or a SkeletalMesh, brought into one form. The
 * caller owns the result, whose names and locations borrow from the package. It is fit for use only
 * if the reader has not failed; then every vertex number in it is in range. */
#pragma once

#include "unreal/package/wg-ue-animation.h"
#include "unreal/package/wg-ue-bytecode.h"
#include "unreal/package/wg-ue-skeleton.h"

/* A face's flags are those of a level's surface. These two matter without a picture. */
#define WG_UE_FACE_INVISIBLE 0x1
#define WG_UE_FACE_MASKED 0x2

typedef struct
{
  WgUeWedge corners[3]; /* their vertices count from the start of a frame, or are points */
  guint32 flags;
  int slot; /* it may lie outside the mesh's textures */
  WgLocation record;
} WgUeTriangle;

typedef struct
{
  /* Every frame, one after another. A skeletal mesh has none, and its points stand in. */
  WgLocation vertices;
  int vertex_bytes; /* 4, or 8 in Deus Ex */
  int n_frames;
  int n_frame_vertices;
  int n_special_vertices;

  GArray *triangles; /* WgUeTriangle, in stored order; a Mesh's weapon triangle is among them */
  gboolean has_weapon_triangle;
  int weapon_triangle[3]; /* vertices of a frame */
  GArray *sequences;      /* WgUeSequence; they may run past the last frame */
  GArray *textures;       /* WgUeMention, one for each slot; many have the reference 0 */

  float scale[3];
  float origin[3];
  int rotation[3];        /* pitch, yaw and roll */
  WgUeSkeleton *skeleton; /* NULL in a vertex mesh */
  GError *face_error;     /* why some faces were left out, or NULL */
} WgUeMesh;

gboolean wg_ue_entry_is_mesh (const WgUePackage *package, const WgUeEntry *entry);
WgUeMesh *wg_ue_read_mesh (WgReader *reader, const WgUePackage *package, const WgUeEntry *entry);
void wg_ue_mesh_free (WgUeMesh *mesh);

/* The vertices of a frame, or the points of a skeletal mesh. */
int wg_ue_mesh_count_vertices (const WgUeMesh *mesh);
/* Decodes the vertex whose `vertex_bytes` lie at `stored`. */
void wg_ue_mesh_decode_vertex (const WgUeMesh *mesh, const guint8 *stored, float at[3]);
