/* The AnimNext chains of some packages. Once built it never changes. */
#pragma once

#include "unreal/wg-game.h"

typedef struct _WgAnimations WgAnimations;

/* Reads the properties of every texture in `packages`, and in those that their chains lead to. It
 * borrows the game's packages. */
WgAnimations *wg_animations_new (WgGame *game, WgUePackage *const *packages, guint n_packages);
void wg_animations_free (WgAnimations *animations);
gboolean wg_animations_covers (const WgAnimations *animations, const WgUePackage *package);
/* The chains that a texture is a frame of, each a GArray of WgExport, or NULL if there is none.
 * There are several where chains run into one another. */
const GPtrArray *wg_animations_get_chains (const WgAnimations *animations, const WgExport *frame);

/* Whether one of the package's textures has an import for its AnimNext. */
gboolean wg_animations_leave_package (WgUePackage *package);
