/* An archive's row in the tree: a folder that also has bytes, and a directory with fields. */
#pragma once

#include "core/wg-folder-node.h"
#include "core/wg-format.h"

#define WG_TYPE_ARCHIVE_NODE (wg_archive_node_get_type ())
G_DECLARE_FINAL_TYPE (WgArchiveNode, wg_archive_node, WG, ARCHIVE_NODE, WgFolderNode)

/* It takes every format in the table of files/wg-archive-formats.h. */
extern const WgFormat wg_archive_file_format;
