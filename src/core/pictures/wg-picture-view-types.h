/* The views that any node with a picture has. */
#pragma once

#include "core/wg-view-type.h"

extern const WgViewType wg_texture_view_type, wg_mips_view_type, wg_palette_view_type;

/* Whether the node has a picture with at least one mip. It is a view type's `accepts`. */
gboolean wg_node_has_texels (WgNode *node, const WgInspection *inspection);
