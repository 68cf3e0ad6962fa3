/* The grid on the ground, where Y is 0, which shows where things stand and how large they are. */
#pragma once

#include "render/view/wg-canvas.h"

/* Returns the side of a square for a view of `box`. It is a power of ten. */
double wg_scene_grid_get_step (const WgBox *box);
/* Adds the lines under `box` and some way round it. The X axis is red, and the Z axis is blue. */
void wg_scene_grid_add (WgFacets *facets, const WgTheme *theme, const WgBox *box);
