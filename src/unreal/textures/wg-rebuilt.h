/* Packs that are rebuilt packages under the game's own names, as OldUnreal and SurrealEngine load
 * them. A texture is paired with the one of the same object path. The caller owns the results. */
#pragma once

#include "unreal/textures/wg-replacement.h"
#include "unreal/wg-game.h"

/* Returns the paths of the packages in `folder` and a few levels below, relative to it. */
GPtrArray *wg_rebuilt_list (const char *folder, GError **error);
/* Judges the texture in the package at `path` that stands for `original`. The result's texture is
 * what those engines draw: the compressed mips, where there are any. */
WgReplacement *wg_rebuilt_open (WgGame *game, const WgExport *original, const char *path);
