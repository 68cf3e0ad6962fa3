/* Writing what the pages of a map show. */
#pragma once

#include "shell/wg-workspace.h"

/* Saves CSV on a worker, which takes its own references. `rows` may be NULL for all. */
void wg_map_export_table (WgWorkspace *workspace, WgTable *table, GArray *rows, const char *path);
/* Returns a new name to offer: the selected map's, then `part` or else the selected node's, then
 * the extension.
 */
char *wg_map_export_make_name (WgWorkspace *workspace, const char *part, const char *extension);
