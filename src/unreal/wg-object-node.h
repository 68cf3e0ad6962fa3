/* One export of an Unreal package, as a row of the tree. It holds its game, which keeps the
 * package; what its getters return is borrowed. */
#pragma once

#include "core/wg-node.h"
#include "unreal/wg-export-address.h"

#define WG_TYPE_OBJECT_NODE (wg_object_node_get_type ())
G_DECLARE_FINAL_TYPE (WgObjectNode, wg_object_node, WG, OBJECT_NODE, WgNode)

/* `layout_error` is NULL, or what wg_ue_object_blame_layout () gave. */
WgNode *wg_object_node_new (WgGame *game, const WgExport *export, const GError *layout_error);
WgGame *wg_object_node_get_game (WgObjectNode *self);
const WgExport *wg_object_node_get_export (WgObjectNode *self);
