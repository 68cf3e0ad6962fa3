/* A DDS file: a texture whose fields are its header and its levels. */
#pragma once

#include "document/wg-formats.h"

#define WG_TYPE_DDS_NODE (wg_dds_node_get_type ())
G_DECLARE_FINAL_TYPE (WgDdsNode, wg_dds_node, WG, DDS_NODE, WgNode)

WgNode *wg_dds_node_new (WgNodeInfo *info, WgSource *source, WgGames *games);
