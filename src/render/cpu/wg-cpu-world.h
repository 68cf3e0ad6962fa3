/* Worlds on the CPU back end: the reference for the driver's picture, and its stand-in where there
 * is no GL. Every argument is borrowed. */
#pragma once

#include "render/wg-world.h"

/* Returns a new RGBA image of the world's reduced size. It uses every core. */
WgImage *wg_cpu_world_draw (const WgWorld *world);
/* Enlarges that `picture` into `area` of `target`. */
void wg_cpu_world_copy (WgImage *target, WgRect area, const WgWorld *world, const WgImage *picture);
