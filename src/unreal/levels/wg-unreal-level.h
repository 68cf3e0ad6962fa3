/* An Unreal map as a level. Its faces are its surfaces, and its frames bring their animations,
 * water and panning. It holds its world. */
#pragma once

#include "core/level/wg-level.h"
#include "unreal/levels/wg-flat-surface.h"

#define WG_TYPE_UNREAL_LEVEL (wg_unreal_level_get_type ())
G_DECLARE_FINAL_TYPE (WgUnrealLevel, wg_unreal_level, WG, UNREAL_LEVEL, WgLevel)

/* The names of the modes that it adds to those of every level. */
#define WG_UNREAL_LEVEL_MODES "detail|macro|portal|replaced"

/* Reads the level and its pictures, but builds no lightmap. `problems` may be NULL. */
WgLevel *wg_unreal_level_load (WgGame *game,
                               WgUePackage *package,
                               WgProblems *problems,
                               GCancellable *cancellable,
                               GError **error);

/* Borrowed. */
WgUnrealWorld *wg_unreal_level_get_world (WgLevel *level);
/* Returns one surface laid flat. It has its light only if the level's has been built. */
WgFlatSurface *wg_unreal_level_flatten (WgLevel *level, guint surface);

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
