/* Making the right node for a path, by asking each registered format. */
#pragma once

#include "core/wg-context.h"
#include "core/wg-node.h"

/* The caller owns the nodes that these return. */

/* Returns a node for any file. One that cannot be read gets a node that says why. */
WgNode *wg_formats_open (const char *path, WgContext *context);
/* The same for a file met in a folder on the disk. Returns NULL if it is a part of another file, or
 * neither is nor claims to be in one of our formats. */
WgNode *wg_formats_open_listed (const char *path, WgContext *context);
/* The same for a file met in an archive, where only a part of another file has no node. */
WgNode *wg_formats_open_entry (const char *path, guint64 size, WgContext *context);

/* Whether the file is shown as a row of another, and so has none of its own in a folder. */
gboolean wg_formats_is_part (const char *path);
