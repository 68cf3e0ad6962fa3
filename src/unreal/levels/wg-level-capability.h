/* The capability of a map, its Level and its world: what the level is loaded from. */
#pragma once

#include "core/wg-inspection.h"
#include "unreal/wg-game.h"

/* Both are borrowed from the node. */
typedef struct
{
  WgGame *game;
  WgUePackage *package;
} WgLevelSource;

WG_DEFINE_CAPABILITY (WgLevelSource, level, g_free)
