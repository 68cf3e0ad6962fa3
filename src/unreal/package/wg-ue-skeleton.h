/* The part of a SkeletalMesh that follows its LodMesh: its points, its bones, and which bone moves
 * which point. The caller owns the result, whose names belong to the package. If the reader has not
 * failed, every index in it is in range and every bone comes after its parent. */
#pragma once

#include "unreal/package/wg-ue-read.h"

/* A corner of a face: a vertex, and where it lies on the texture, from 0 to 1 with v downwards. */
typedef struct
{
  int vertex;
  float uv[2];
} WgUeWedge;

typedef struct
{
  const char *name;
  float rotation[4]; /* a quaternion x, y, z, w, as stored */
  float position[3];
  int parent; /* -1 for the root */
  WgLocation record;
} WgUeBone;

typedef struct
{
  int bone;
  int point;
  float weight;
  float local[3]; /* the point in the bone's space */
} WgUeInfluence;

typedef struct
{
  GArray *wedges;     /* WgUeWedge; they count only if the LodMesh has none */
  GArray *points;     /* float[3]: the reference pose */
  GArray *bones;      /* WgUeBone */
  GArray *influences; /* WgUeInfluence */
  int animation;      /* a reference to the default one, or 0 */
  WgLocation animation_place;
  int weapon_bone;          /* or -1 */
  float weapon_frame[4][3]; /* an origin and three axes, in that bone's space */
} WgUeSkeleton;

WgUeSkeleton *wg_ue_read_skeleton (WgReader *reader, const WgUePackage *package);
void wg_ue_skeleton_free (WgUeSkeleton *skeleton);
