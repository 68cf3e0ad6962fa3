/* What the surface view draws on: a panel, or one surface of a level. */
#pragma once

#include "unreal/levels/wg-level-mesh.h"

/* Polygons laid flat, in world units, with y downwards and the texture's origin at (0, 0). */
typedef struct
{
  GArray *corners; /* of double[2] */
  GArray *counts;  /* int: the corners of each polygon */
  double least[2];
  double most[2];
  double axes[2][2]; /* u0 and v0 as multiples of x and y, */
  double offsets[2]; /* and at (0, 0), which is 0 unless the base point is off the plane */
  WgImage *light;    /* or NULL */
  WgMapping light_mapping;
  float pan_speeds[2];
} WgFace;

/* A square that holds two repeats of MATERIAL. */
WgFace *wg_face_new_panel (const WgMaterial *material);
/* ATLASES may be NULL. */
WgFace *wg_face_new_for_surface (const WgLevelMesh *mesh, const GPtrArray *atlases, guint index);
void wg_face_free (WgFace *face);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFace, wg_face_free)
