/* A folder: its subfolders, and the files in it that are ours. */
#pragma once

#include "core/wg-formats.h"

#define WG_TYPE_FOLDER_NODE (wg_folder_node_get_type ())
G_DECLARE_FINAL_TYPE (WgFolderNode, wg_folder_node, WG, FOLDER_NODE, WgNode)

WgNode *wg_folder_node_new (const char *path, WgContext *context);
/* The context is borrowed. */
WgContext *wg_folder_node_get_context (WgFolderNode *self);

/* A node keeps all that it has loaded, so a job over a whole folder works on a scratch copy of each
 * FILE in turn. NULL if FILE is in no folder, or has nothing inside. */
WgNode *wg_folder_node_copy_file (WgNode *file);
void wg_folder_node_drop_copy (WgNode *copy);
