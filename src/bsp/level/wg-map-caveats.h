/* Says how the picture of a map differs from its game's, and what is unverified for its family. */
#pragma once

#include "bsp/world/wg-map-world.h"

/* Returns new translated sentences, a line each. */
char *wg_map_describe_caveats (const WgMapWorld *world);
