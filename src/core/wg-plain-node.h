/* A file that no format has taken, shown as bytes. Either it is of a kind that Waterglass does not
 * read, or it cannot be read as what it claims to be. */
#pragma once

#include "core/wg-node.h"

#define WG_TYPE_PLAIN_NODE (wg_plain_node_get_type ())
G_DECLARE_FINAL_TYPE (WgPlainNode, wg_plain_node, WG, PLAIN_NODE, WgNode)

/* Takes a reference on `source`. If that is NULL, the file is opened when it is asked for.
 * `reason` is copied, and is reported as the node's problem. It is NULL for a file in an archive
 * that was only listed, where being of another kind is nothing to report. Unless `info` has
 * WG_NODE_FOREIGN, the node is marked as damaged. */
WgNode *wg_plain_node_new (const WgNodeInfo *info, WgSource *source, const GError *reason);
/* Sets `error` to what the file is, or why it cannot be read. It may block. */
void wg_plain_node_explain (WgNode *node, GError **error);
