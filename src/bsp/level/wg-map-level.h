/* A BSP map of any family as a level. It owns its world. */
#pragma once

#include "bsp/level/wg-map-level-type.h"

/* `problems` may be NULL. It fails only if it is cancelled. It may block. */
WgLevel *wg_map_level_load (WgBsp *bsp,
                            WgContext *context,
                            WgProblems *problems,
                            GCancellable *cancellable,
                            GError **error);
/* Returns the capability of a map's node, which borrows both arguments. */
WgLevelSource *wg_map_level_source_new (WgBsp *bsp, WgContext *context);
