/* Loads an Unreal map as a level, with its lists. The caller owns the level. */
#pragma once

#include "unreal/levels/wg-unreal-level.h"

/* Reads the level and its pictures, but builds no lightmap. `problems` may be NULL. */
WgLevel *wg_unreal_level_load (WgGame *game,
                               WgUePackage *package,
                               WgProblems *problems,
                               GCancellable *cancellable,
                               GError **error);

/* The capability of a map, of its Level and of its world. Both are borrowed from the node. */
typedef struct
{
  WgLevelSource parent;
  WgGame *game;
  WgUePackage *package;
} WgUnrealLevelSource;

void wg_inspection_set_unreal_level (WgInspection *inspection, WgGame *game, WgUePackage *package);
/* Borrowed. It is NULL if the node is no level, or is another subject's. */
const WgUnrealLevelSource *wg_inspection_get_unreal_level (const WgInspection *inspection);
