/* Things in a map that are not lumps of its directory. Each adds its rows below PARENT. */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "core/wg-node.h"

#define WG_TYPE_MAP_PART_NODE (wg_map_part_node_get_type ())
G_DECLARE_FINAL_TYPE (WgMapPartNode, wg_map_part_node, WG, MAP_PART_NODE, WgNode)

/* The list of materials, and the lumps of BSPX. */
void wg_map_part_node_add_extras (WgNode *parent, WgBsp *bsp);
void wg_map_part_node_add_files (WgNode *parent, WgBsp *bsp, const WgLocation *pakfile);
/* GAME_ROOT may be NULL. */
void wg_map_part_node_add_textures (WgNode *parent,
                                    WgBsp *bsp,
                                    const WgLocation *lump,
                                    const char *game_root);
