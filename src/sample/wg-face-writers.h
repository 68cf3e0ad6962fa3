/* Each of these writes the faces and the light of some families of map. Both arguments are
 * borrowed. */
#pragma once

#include "sample/wg-lump-writer.h"
#include "sample/wg-world-plan.h"

void wg_polygon_world_write (WgLumpWriter *writer, const WgWorldPlan *world);
void wg_quake3_world_write (WgLumpWriter *writer, const WgWorldPlan *world);
void wg_respawn_world_write (WgLumpWriter *writer, const WgWorldPlan *world);
