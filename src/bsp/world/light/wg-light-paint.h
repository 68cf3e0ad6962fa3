/* Turns each family's samples into the renderer's light, in which 128 is full light. No game was
 * compared, so the brightness is a choice. Every argument is borrowed. */
#pragma once

#include "bsp/world/light/wg-map-light.h"

/* Paints a tile and its border, from the sum of every `step`th of its blocks. `samples` is what the
 * blocks' offsets count from. */
void wg_light_paint_tile (
    WgImage *atlas, const WgLightTile *tile, int step, WgMapEngine engine, const guint8 *samples);
/* Quake 3 stores its light dim. `stored` is a colour with channels from 0 to 255. */
WgColour wg_light_brighten_quake3 (const float stored[3]);
