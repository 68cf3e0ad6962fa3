/* Source's displacements: a grid of moved vertices that is drawn in place of a face. */
#pragma once

#include "bsp/world/geometry/wg-face-reader.h"

/* Loads the two lumps, which the caller must clear. */
void wg_displacement_load (WgRecordArray *infos,
                           WgRecordArray *vertices,
                           const WgBsp *bsp,
                           WgProblems *problems);
/* Replaces the corners in `shape` with the grid of the displacement `index`. */
WgFaceFault wg_displacement_apply (const WgRecordArray *infos,
                                   const WgRecordArray *vertices,
                                   gint64 index,
                                   WgFaceShape *shape);
