/* A folder, on the disk or in an archive. On the disk its rows are its subfolders and the files
 * that Waterglass reads; in an archive every file has a row. An archive's own node derives from
 * this. */
#pragma once

#include "core/wg-formats.h"

#define WG_TYPE_FOLDER_NODE (wg_folder_node_get_type ())
G_DECLARE_DERIVABLE_TYPE (WgFolderNode, wg_folder_node, WG, FOLDER_NODE, WgNode)

struct _WgFolderNodeClass
{
  WgNodeClass parent_class;
};

/* Both take a reference on `context`. */
WgNode *wg_folder_node_new (const char *path, WgContext *context);
/* For a derived type. The flags of a folder are added to those in `info`. */
gpointer wg_folder_node_new_derived (GType type, const WgNodeInfo *info, WgContext *context);
/* The context is borrowed. */
WgContext *wg_folder_node_get_context (WgFolderNode *self);

/* For load_children: adds a row to `parent` for each thing in the folder or archive at `path`. */
gboolean wg_folder_node_add_rows (WgNode *parent,
                                  const char *path,
                                  WgContext *context,
                                  GError **error);

/* A node keeps all that it has loaded, so a job over a whole folder works on a scratch copy of each
 * file in turn. Returns NULL if `file` is in no folder, or has nothing inside. The caller owns the
 * copy, and frees it with the second function. */
WgNode *wg_folder_node_copy_file (WgNode *file);
void wg_folder_node_drop_copy (WgNode *copy);
