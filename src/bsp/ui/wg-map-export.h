/* Writing what the pages of a map show. */
#pragma once

#include "shell/wg-workspace.h"
#include "shell/widgets/wg-table-model.h"

/* Saves the rows on show as CSV, in their order. The worker takes its own references. */
void wg_map_export_table (WgWorkspace *workspace, WgTableModel *shown, const char *path);
/* Returns a new name to offer: the selected map's, then `part` or else the selected node's, then
 * the extension.
 */
char *wg_map_export_make_name (WgWorkspace *workspace, const char *part, const char *extension);
