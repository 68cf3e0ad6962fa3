/* Worlds on the CPU back end: the reference for the driver's picture, and its stand-in. */
#pragma once

#include "render/wg-world.h"

/* RGBA, at the world's reduced size. It uses every core. */
WgImage *wg_cpu_world_draw (const WgWorld *world);
/* Enlarges that PICTURE into AREA of TARGET. */
void wg_cpu_world_copy (WgImage *target, WgRect area, const WgWorld *world, const WgImage *picture);
