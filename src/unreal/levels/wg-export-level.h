/* A level for other programs: its coordinates as a table, and its world as a mesh. */
#pragma once

#include "base/output/wg-output-folder.h"
#include "unreal/levels/wg-level.h"

/* A tab-separated row for every vertex of every node. FILE fills the first column. */
GBytes *wg_export_level_uvs (const WgLevel *level, const char *file);
/* Writes `path`, and beside it a material library and a folder of PNGs. `folder` is the one that
 * `path` is in, or NULL for the OBJ alone. It needs the pictures. The mesh is turned to be
 * right-handed with Y up. */
gboolean wg_export_level_obj (const WgLevel *level,
                              WgOutputFolder *folder,
                              const char *path,
                              GError **error);
