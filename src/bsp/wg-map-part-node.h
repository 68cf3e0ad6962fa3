/* Things in a map that are not lumps of its directory. Each function adds rows below `parent`,
 * which owns them, and they take references on the map. */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "core/wg-context.h"
#include "core/wg-node.h"

#define WG_TYPE_MAP_PART_NODE (wg_map_part_node_get_type ())
G_DECLARE_FINAL_TYPE (WgMapPartNode, wg_map_part_node, WG, MAP_PART_NODE, WgNode)

/* Adds the list of materials, and the lumps of BSPX. */
void wg_map_part_node_add_extras (WgNode *parent, WgBsp *bsp);
/* Adds the textures in `lump`. */
void wg_map_part_node_add_textures (WgNode *parent,
                                    WgBsp *bsp,
                                    const WgLocation *lump,
                                    WgContext *context);
