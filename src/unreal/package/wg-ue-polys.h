/* What follows the properties of a Polys: the faces of a brush, in the brush's own space. The
 * caller owns the result, which holds the polygons that were read before any failure. */
#pragma once

#include "unreal/package/wg-ue-model.h"

typedef struct
{
  int first_vertex;
  int n_vertices;
  WgUeVector base;
  WgUeVector normal;
  WgUeVector axes[2];
  guint32 flags;
  int texture;       /* a reference, which may be outside the tables */
  int brush_polygon; /* in a mover, the number of its lightmap, or -1 */
  int pan[2];
  WgLocation record;
} WgUePolygon;

typedef struct
{
  GArray *polygons; /* WgUePolygon */
  GArray *vertices; /* WgUeVector */
} WgUePolys;

WgUePolys *wg_ue_read_polys (WgReader *reader, const WgUePackage *package);
void wg_ue_polys_free (WgUePolys *polys);
