/* Decodes the pictures of a set of materials, as large as lets them all fit in memory. Each
 * material owns its pictures. */
#pragma once

#include "unreal/levels/wg-unreal-material.h"

/* Gives each of `materials` its mips, or else a placeholder and a failure. */
void wg_material_pictures_load (WgGame *game,
                                const GPtrArray *materials,
                                WgProblems *warnings,
                                GCancellable *cancellable);
