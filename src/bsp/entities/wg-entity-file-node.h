/* An .ent file opened by itself. */
#pragma once

#include "bsp/entities/wg-entities.h"
#include "core/wg-file-node.h"

#define WG_TYPE_ENTITY_FILE_NODE (wg_entity_file_node_get_type ())
G_DECLARE_FINAL_TYPE (WgEntityFileNode, wg_entity_file_node, WG, ENTITY_FILE_NODE, WgFileNode)

extern const WgFormat wg_entity_file_format;
/* Reads the file anew, and so may block. The caller owns the result. */
WgEntities *wg_entity_file_node_load (WgEntityFileNode *self, WgProblems *problems);
