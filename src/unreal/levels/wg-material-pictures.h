/* Decodes the pictures of a set of materials, as large as lets them all fit in memory. */
#pragma once

#include "unreal/levels/wg-materials.h"

/* An empty array for a material's mips. */
GPtrArray *wg_material_mips_new (void);

/* Gives each of MATERIALS its mips, or else a placeholder and a failure. */
void wg_material_pictures_load (WgGame *game,
                                const GPtrArray *materials,
                                WgProblems *warnings,
                                GCancellable *cancellable);
