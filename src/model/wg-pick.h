/* The picker: it finds what a ray meets first in a model. It owns nothing. */
#pragma once

#include "model/wg-model.h"

typedef struct
{
  int part; /* its id */
  int face;
  double distance; /* along the ray */
  WgVector point;
  WgVector normal; /* of unit length; smoothed, if the mesh has normals */
  double uv[2];    /* the vertices' own, before any mapping; on a sphere, longitude and latitude */
  guint marks;     /* of its material */
} WgHit;

/* Returns FALSE, and leaves `hit` alone, if the ray meets nothing. It passes through hidden parts,
 * invisible materials and the backs of one-sided ones. */
gboolean wg_model_pick (const WgModel *model, const WgRay *ray, WgHit *hit);
/* Does now what the first pick would have to. A worker can so spare the main thread a long wait. */
void wg_model_prepare_picking (const WgModel *model);
