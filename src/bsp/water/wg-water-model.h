/* Water bodies as the parts of a model with Z up. */
#pragma once

#include "bsp/water/wg-water-bodies.h"
#include "model/wg-model.h"

/* Adds a part whose id is the body's number, and whose faces are its tiles. A triangle that is in
 * no tile has WG_NO_FACE. The material is copied, and made two-sided, because it is not known which
 * way the game's triangles wind. */
void wg_water_model_add_body (WgModel *model, const WgWaterBody *body, const WgMaterial *material);
