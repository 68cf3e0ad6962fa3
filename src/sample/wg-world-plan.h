/* What a made-up map is drawn from: rectangles, materials and light. A plan borrows what it names.
 */
#pragma once

#include "image/wg-image.h"
#include "model/wg-vector.h"

#define WG_XYZ(vector) (vector).x, (vector).y, (vector).z

typedef struct
{
  const char *name;
  int width;
  int height;
  WgImage *picture; /* indexed, for the families that keep pictures in the map; may be NULL */
} WgMaterialPlan;

/* The corners are the top left, top right and bottom left one, as seen from the front. */
typedef struct
{
  WgVector corners[3];
  int material;
  int model;     /* the rectangles of one model follow each other */
  guint32 flags; /* the family's own, of its texture info, its texture or its mesh */
  /* Unless this is 0, it is ground that follows the plan's heights: a patch in Quake 3, and
   * elsewhere a displacement or a mesh with so many cells a side. */
  int cells;
} WgFacePlan;

typedef struct
{
  const WgFacePlan *faces;
  guint n_faces;
  const WgMaterialPlan *materials;
  guint n_materials;
  const char *entities; /* NULL keeps those that the map has */
  double texels_a_unit;
  /* Returns the light at a point, with 255 for full light. The families that keep light in pages
   * get it as seen from above. If this is NULL, the map has no light. */
  WgColour (*light) (WgVector point, WgVector normal);
  double (*height) (double x, double y); /* may be NULL if there is no ground */
  int page_side;                         /* these two are for Titanfall and Apex */
  int page_gain;                         /* unless it is 0, it multiplies their linear light */
} WgWorldPlan;

/* Returns the point that is a fraction `across` and a fraction `down` from the top left corner. If
 * `world` is not NULL and the face is ground, it has the ground's height. */
WgVector wg_face_plan_get_point (const WgFacePlan *face,
                                 const WgWorldPlan *world,
                                 double across,
                                 double down);
WgVector wg_face_plan_get_normal (const WgFacePlan *face);
/* Returns its top edge for an `axis` of 0, and its left edge for 1. */
WgVector wg_face_plan_get_edge (const WgFacePlan *face, int axis);

/* Appends the six WgFacePlan of a box, which face into it if it `is_room`. */
void wg_face_plans_add_box (
    GArray *faces, WgVector mins, WgVector maxs, gboolean is_room, WgFacePlan style);
