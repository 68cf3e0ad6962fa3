/* Writing what the pages of a map show, as jobs with a progress bar. */
#pragma once

#include "app/wg-workspace.h"

typedef enum
{
  WG_MAP_EXPORT_CSV,
  WG_MAP_EXPORT_OBJ,
  WG_MAP_EXPORT_WAVES,
} WgMapExportKind;

/* SUBJECT is a WgTable for CSV, and otherwise a WgWaterMap. */
void wg_map_export_start (WgWorkspace *workspace,
                          WgMapExportKind kind,
                          gpointer subject,
                          const char *path);
/* A name to offer: the selected map's, then PART or else the selected node's, then the extension.
 */
char *wg_map_export_make_name (WgWorkspace *workspace, const char *part, const char *extension);
