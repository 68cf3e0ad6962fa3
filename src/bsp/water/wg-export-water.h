/* Water bodies as a Wavefront OBJ: an object and a material for each, in the map's own axes. */
#pragma once

#include "base/output/wg-output-folder.h"
#include "bsp/water/wg-water-bodies.h"

/* Beside NAME.obj it writes NAME.mtl and NAME_waves.png. Every argument is borrowed. `folder` is
 * the one that `path` is in, or NULL for the OBJ alone. */
gboolean wg_export_water (const WgWaterMap *water,
                          WgOutputFolder *folder,
                          const char *path,
                          GError **error);
