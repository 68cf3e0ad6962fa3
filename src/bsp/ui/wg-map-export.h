/* Writing what the pages of a map show. */
#pragma once

#include "shell/wg-workspace.h"

/* As CSV. ROWS, of gint64, may be NULL for all. */
void wg_map_export_table (WgWorkspace *workspace, WgTable *table, GArray *rows, const char *path);
/* A name to offer: the selected map's, then PART or else the selected node's, then the extension.
 */
char *wg_map_export_make_name (WgWorkspace *workspace, const char *part, const char *extension);
