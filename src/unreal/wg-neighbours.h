/* The packages that a package could refer to or be referred to by: those of its game, and those
 * that lie beside it. */
#pragma once

#include "unreal/wg-game.h"

/* Loads them on every core. The caller owns the array, and the game the packages. `package` comes
 * first, and files that cannot be opened are left out. */
GPtrArray *wg_neighbours_load (WgGame *game, WgUePackage *package, GCancellable *cancellable);
