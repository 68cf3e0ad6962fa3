/* A map's texture coordinates as a table, for other programs. */
#pragma once

#include "unreal/levels/wg-unreal-world.h"

/* Returns new text with a tab-separated row for every vertex of every node. `file` fills the first
 * column. */
GBytes *wg_export_level_uvs (const WgUnrealWorld *world, const char *file);
