/* Noticing that the file behind the selection has shrunk, been replaced or vanished. Tables and
 * pictures that were read before would otherwise go on being shown as if they were the file's. */
#pragma once

#include "core/wg-node.h"

/* Returns whether what `node` was read from is no longer on the disk. If so, it adds a problem to
 * `inspection`, unless that has the same one already. It may block. */
gboolean wg_node_watch_check (WgNode *node, WgInspection *inspection);

/* Emits "changed", with a path and a GError, when that happens later and the file has come to rest.
 */
#define WG_TYPE_NODE_WATCH (wg_node_watch_get_type ())
G_DECLARE_FINAL_TYPE (WgNodeWatch, wg_node_watch, WG, NODE_WATCH, GObject)

/* Takes references on these, and watches them in place of the last ones. */
void wg_node_watch_follow (WgNodeWatch *self, WgNode *node, WgInspection *inspection);
