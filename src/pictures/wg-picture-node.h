/* A file that is a picture, in any format of the table of picture formats. Its fields, its texture
 * and what `list` says of it all come from that format's one parser. */
#pragma once

#include "core/wg-file-node.h"
#include "image/wg-picture-format.h"

#define WG_TYPE_PICTURE_NODE (wg_picture_node_get_type ())
G_DECLARE_DERIVABLE_TYPE (WgPictureNode, wg_picture_node, WG, PICTURE_NODE, WgFileNode)

struct _WgPictureNodeClass
{
  WgFileNodeClass parent_class;
};

/* `type` is this one, or one for a format that has more to say. `info` gets its kind, icon and
 * flags. The node takes references on `source` and `context`. */
gpointer wg_picture_node_new (GType type,
                              const WgPictureFormat *format,
                              WgNodeInfo *info,
                              WgSource *source,
                              WgContext *context);
/* The context is borrowed. */
WgContext *wg_picture_node_get_context (gpointer node);
