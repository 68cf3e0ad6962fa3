/* A folder: its subfolders, and the files in it that are ours. */
#pragma once

#include "document/wg-formats.h"

#define WG_TYPE_FOLDER_NODE (wg_folder_node_get_type ())
G_DECLARE_FINAL_TYPE (WgFolderNode, wg_folder_node, WG, FOLDER_NODE, WgNode)

WgNode *wg_folder_node_new (const char *path, WgGames *games);
