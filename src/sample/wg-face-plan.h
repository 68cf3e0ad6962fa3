/* What the parts of the world builder share. Every argument is borrowed. */
#pragma once

#include "sample/wg-lump-writer.h"
#include "sample/wg-world-builder.h"

/* Returns the point that is a fraction `across` and a fraction `down` from the top left corner. If
 * `world` is not NULL and the face is ground, it has the ground's height. */
WgVector wg_face_plan_get_point (const WgFacePlan *face,
                                 const WgWorldPlan *world,
                                 double across,
                                 double down);
WgVector wg_face_plan_get_normal (const WgFacePlan *face);
/* Returns its top edge for an `axis` of 0, and its left edge for 1. */
WgVector wg_face_plan_get_edge (const WgFacePlan *face, int axis);

/* Each writes the faces and the light of some families. */
void wg_polygon_world_write (WgLumpWriter *writer, const WgWorldPlan *world);
void wg_quake3_world_write (WgLumpWriter *writer, const WgWorldPlan *world);
void wg_respawn_world_write (WgLumpWriter *writer, const WgWorldPlan *world);
