/* A BSP map, with a row for each lump that is not empty. */
#pragma once

#include "core/wg-file-node.h"

#define WG_TYPE_BSP_NODE (wg_bsp_node_get_type ())
G_DECLARE_FINAL_TYPE (WgBspNode, wg_bsp_node, WG, BSP_NODE, WgFileNode)

extern const WgFormat wg_bsp_format;

gboolean wg_node_is_bsp_map (WgNode *node);
