/* Triangles in an object's own space: one of Nova's shapes, or an OBJ mesh. Fronts run
 * anticlockwise, and v runs down the image. A solid is counted, and never changes once shared. */
#pragma once

#include "scenes/nova/wg-nova-world.h"

typedef struct
{
  float position[3];
  float uv[2];
  float normal[3]; /* not always of unit length */
} WgSolidCorner;

typedef struct
{
  WgSolidCorner corners[3];
  int face;
} WgSolidTriangle;

typedef struct
{
  GArray *triangles;
  float mins[3]; /* of all its vertices, used or not */
  float maxs[3];
  gboolean has_uvs;
} WgSolid;

WgSolid *wg_solid_new (void);
WgSolid *wg_solid_ref (WgSolid *solid);
void wg_solid_unref (WgSolid *solid);
const WgSolidTriangle *wg_solid_get_triangle (const WgSolid *solid, guint index);
/* For makers. It widens the box, which starts round the origin. */
void wg_solid_add_triangle (WgSolid *solid, const WgSolidTriangle *triangle);
/* Gives CORNERS the normal of the first three. */
void wg_solid_flatten (WgSolidCorner *corners, guint count);

/* Static. NULL for a sphere or a mesh. Lights and cameras get a small marker. */
const WgSolid *wg_solid_get_shape (const WgNovaObject *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSolid, wg_solid_unref)
