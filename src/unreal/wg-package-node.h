/* An Unreal package file. Below it stand its groups and objects, and its header and tables. */
#pragma once

#include "core/wg-formats.h"

#define WG_TYPE_PACKAGE_NODE (wg_package_node_get_type ())
G_DECLARE_FINAL_TYPE (WgPackageNode, wg_package_node, WG, PACKAGE_NODE, WgNode)

WgNode *wg_package_node_new (WgNodeInfo *info, WgSource *source, WgGames *games);
/* Orders files as a game folder's cover cards stand: textures, levels, code, sound, the rest. */
int wg_package_node_rank_file (const char *path);
