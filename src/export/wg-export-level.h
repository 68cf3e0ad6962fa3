/* A level for other programs: its coordinates as a table, and its world as a mesh. */
#pragma once

#include "game/wg-level.h"

/* A tab-separated row for every vertex of every node. FILE fills the first column. */
GBytes *wg_export_level_uvs (const WgLevel *level, const char *file);
/* Writes PATH, and beside it a material library and a folder of PNGs. It needs the pictures.
 * The mesh is turned to be right-handed with Y up. Returns the number of files, or 0. */
int wg_export_level_obj (const WgLevel *level, const char *path, GError **error);
