/* Water bodies as a Wavefront OBJ: an object and a material for each, in the map's own axes. */
#pragma once

#include "game/wg-water-bodies.h"

/* Beside NAME.obj it writes NAME.mtl and NAME_waves.png, with white space in NAME replaced, since
 * OBJ cannot quote it. To standard output it writes the OBJ alone. Returns the number of files, or
 * 0 on failure. */
int wg_export_water (const WgWaterMap *water, const char *path, GError **error);
