/* Rulers in world coordinates, along the top and the left of a plan. */
#pragma once

#include "render/view/wg-canvas.h"

/* What is left of AREA inside them. */
WgRect wg_rulers_get_inside (const WgCanvas *canvas, WgRect area);
/* PLAN is from wg_projection_plan (). */
void wg_rulers_draw (WgCanvas *canvas, WgRect inside, const WgProjection *plan);
