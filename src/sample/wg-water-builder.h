/* Writes the lumps of Apex Legends water bodies, from bodies drawn as text. */
#pragma once

#include "sample/wg-bsp-builder.h"

typedef struct
{
  const char *targetname;
  const char *material;
  float height;
  int left; /* of its bounds, in tiles */
  int bottom;
  const char *const *rows; /* highest y first: W white, B blue, . no tile; ends with NULL */
} WgBodyPlan;

#define WG_WATER_PLAN_NODE_SIZE 1024
#define WG_WATER_PLAN_CELLS 32 /* along a side of the wave sheet */

/* Fills in the plan's entities and five water lumps; wg_bsp_plan_clear () frees them. The entities
 * are in reverse order, after a worldspawn with `message`. White tiles take cells of the wave sheet
 * in turn, from the second on; all blue tiles share the first. */
void wg_water_build (
    WgBspPlan *plan, const WgBodyPlan *bodies, guint n_bodies, const char *message, gboolean waves);
