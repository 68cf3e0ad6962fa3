/* Decodes the pictures of a map's materials. */
#pragma once

#include "bsp/world/materials/wg-map-materials.h"

/* Gives each of `materials`, which are not shared yet, its size, and its mips or else a failure.
 * Those that name one file share their mips. `problems` may be NULL. It may block. */
void wg_map_pictures_load (WgMapMaterials *materials,
                           WgContext *context,
                           WgProblems *problems,
                           GCancellable *cancellable);
