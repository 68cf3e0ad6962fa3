/* Folders on the disk, for wg-file.c. Everything else goes through wg-file.h. */
#pragma once

#include "base/wg-path.h"

/* Adds a WgFolderEntry to `entries` for each file and folder in `folder`. Links are followed. */
gboolean wg_disk_list (const char *folder, GPtrArray *entries, GError **error);
/* Returns the path of `name` in `folder`, in any letter case, or NULL. The exact case wins, and
 * then the first in byte order. */
char *wg_disk_find (const char *folder, const char *name);
