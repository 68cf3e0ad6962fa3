/* Files that are one picture. A DDS's fields are its header and its levels; a PNG's, its chunks. */
#pragma once

#include "core/wg-file-node.h"

#define WG_TYPE_DDS_NODE (wg_dds_node_get_type ())
G_DECLARE_FINAL_TYPE (WgDdsNode, wg_dds_node, WG, DDS_NODE, WgFileNode)

#define WG_TYPE_PNG_NODE (wg_png_node_get_type ())
G_DECLARE_FINAL_TYPE (WgPngNode, wg_png_node, WG, PNG_NODE, WgFileNode)

extern const WgFormat wg_dds_format;
extern const WgFormat wg_png_format;
