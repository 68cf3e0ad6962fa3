/* Writes the lumps that a BSP map of any family is drawn from, out of rectangles. The map has no
 * tree and no collision, so no game would load it. */
#pragma once

#include "sample/wg-bsp-builder.h"
#include "sample/wg-world-plan.h"

/* Fills in those lumps of `plan`, which has its magic and version. wg_bsp_plan_clear () frees them.
 */
void wg_world_build (WgBspPlan *plan, const WgWorldPlan *world);
