/* An Unreal package file. Below it stand its groups and objects, and its header and tables. */
#pragma once

#include "core/wg-format.h"
#include "unreal/wg-game.h"

#define WG_TYPE_PACKAGE_NODE (wg_package_node_get_type ())
G_DECLARE_FINAL_TYPE (WgPackageNode, wg_package_node, WG, PACKAGE_NODE, WgNode)

extern const WgFormat wg_package_format;

/* The game is borrowed. It may block. */
WgGame *wg_package_node_get_game (WgPackageNode *self);
