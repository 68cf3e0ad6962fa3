/* Rulers in world coordinates, along the top and the left of a plan. Every argument is borrowed. */
#pragma once

#include "render/view/wg-canvas.h"

/* Returns what is left of `area` inside them. */
WgRect wg_rulers_get_inside (const WgCanvas *canvas, WgRect area);
/* `plan` is from wg_projection_plan (). */
void wg_rulers_draw (WgCanvas *canvas, WgRect inside, const WgProjection *plan);
