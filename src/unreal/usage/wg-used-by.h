/* What an export uses and what uses it, as rows for a list. Both functions may block, and borrow
 * their arguments. */
#pragma once

#include "core/wg-relation.h"
#include "unreal/wg-game.h"

/* Adds a row to `relations` for each object that it names. */
void wg_used_by_list_used (WgGame *game, const WgExport *export, GPtrArray *relations);
/* Adds its users in the whole game, in sections by kind. The surfaces of a map are the parts of one
 * row, as are other users where a package has many. Only the packages that import it are indexed.
 */
void wg_used_by_list_users (WgGame *game,
                            const WgExport *export,
                            GPtrArray *relations,
                            GCancellable *cancellable);
/* Returns the address of the first surface that it is on, or NULL. The caller owns it. */
WgAddress *wg_used_by_find_surface (WgGame *game,
                                    const WgExport *export,
                                    GCancellable *cancellable);
