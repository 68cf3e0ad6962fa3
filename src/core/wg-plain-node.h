/* A file that we cannot read, shown as bytes with the reason. */
#pragma once

#include "core/wg-file-node.h"

#define WG_TYPE_PLAIN_NODE (wg_plain_node_get_type ())
G_DECLARE_FINAL_TYPE (WgPlainNode, wg_plain_node, WG, PLAIN_NODE, WgFileNode)

/* `source` is NULL if the file cannot even be opened. */
WgNode *wg_plain_node_new (const WgNodeInfo *info, WgSource *source, const GError *reason);
