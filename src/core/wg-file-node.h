/* What the node of a whole file starts from: it keeps the file open. A format's node derives from
 * this, fills in the functions of WgNodeClass that it has a use for, and comes with a WgFormat.
 * pictures/wg-picture-node.c is a short example. */
#pragma once

#include "core/wg-format.h"

#define WG_TYPE_FILE_NODE (wg_file_node_get_type ())
G_DECLARE_DERIVABLE_TYPE (WgFileNode, wg_file_node, WG, FILE_NODE, WgNode)

struct _WgFileNodeClass
{
  WgNodeClass parent_class;
};

/* Takes a reference on `source`. */
gpointer wg_file_node_new (GType type, const WgNodeInfo *info, WgSource *source);
/* The source is borrowed. */
WgSource *wg_file_node_get_source (gpointer node);
/* For inspect: makes the whole file the node's own bytes, and returns its source. */
WgSource *wg_file_node_show_bytes (WgNode *node, WgInspection *inspection);
