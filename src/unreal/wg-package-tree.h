/* How a package's exports and tables are arranged as rows. */
#pragma once

#include "core/wg-node.h"
#include "unreal/wg-game.h"

/* Adds every row of `package` below `node`. */
void wg_package_tree_build (WgNode *node, WgGame *game, WgUePackage *package);
