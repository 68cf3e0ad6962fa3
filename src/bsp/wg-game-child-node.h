/* The rows below a map's game lump: each lump in its directory, and the models of the static props.
 */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "core/wg-node.h"

#define WG_TYPE_GAME_CHILD_NODE (wg_game_child_node_get_type ())
G_DECLARE_FINAL_TYPE (WgGameChildNode, wg_game_child_node, WG, GAME_CHILD_NODE, WgNode)

/* Adds them below `parent`. `data` is the unpacked bytes of `lump`. Each holds a reference on
 * `bsp`. */
void wg_game_child_node_add_all (WgNode *parent,
                                 WgBsp *bsp,
                                 const WgLump *lump,
                                 const WgLocation *data);
