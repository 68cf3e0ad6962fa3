/* One lump of a map, or a .bsp_lump or .lmp file opened by itself. */
#pragma once

#include "bsp/format/wg-bsp.h"
#include "core/wg-format.h"
#include "core/wg-node.h"

#define WG_TYPE_LUMP_NODE (wg_lump_node_get_type ())
G_DECLARE_FINAL_TYPE (WgLumpNode, wg_lump_node, WG, LUMP_NODE, WgNode)

/* Takes references on `context` and on `bsp`, which owns `lump`. */
WgNode *wg_lump_node_new (WgBsp *bsp, const WgLump *lump, WgContext *context);
/* Returns a new reference on the file that `key` names in a pakfile. NULL for any other lump. */
WgNode *wg_lump_node_find_packed_file (WgLumpNode *self, const char *key);
extern const WgFormat wg_lump_file_format;
/* The result is borrowed. */
const WgLump *wg_lump_node_get_lump (WgLumpNode *self);

/* Adds the lump's row of `list`. */
void wg_lump_node_list (JsonBuilder *builder, const WgBsp *bsp, const WgLump *lump);
