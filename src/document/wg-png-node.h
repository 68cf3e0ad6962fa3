/* A PNG file: a texture whose fields are its chunks. */
#pragma once

#include "document/wg-formats.h"

#define WG_TYPE_PNG_NODE (wg_png_node_get_type ())
G_DECLARE_FINAL_TYPE (WgPngNode, wg_png_node, WG, PNG_NODE, WgNode)

WgNode *wg_png_node_new (WgNodeInfo *info, WgSource *source, WgGames *games);
