/* Every texture of a game by name, and which of them a file's path stands for. It borrows the
 * game's packages, and never changes once built. */
#pragma once

#include "unreal/wg-game.h"

typedef struct
{
  WgExport export;
  char *name; /* "Package.Group.Name" */
} WgCatalogueEntry;

typedef struct _WgCatalogue WgCatalogue;

WgCatalogue *wg_catalogue_new (WgGame *game, WgProblems *problems, GCancellable *cancellable);
void wg_catalogue_free (WgCatalogue *catalogue);
/* Returns the entries, in the order of their names. */
const GPtrArray *wg_catalogue_get_entries (const WgCatalogue *catalogue);

/* These return NULL if they find nothing. `relative` is a file's path inside its pack. */

/* Finds the texture called `name`, in any letter case. */
const WgCatalogueEntry *wg_catalogue_look_up (const WgCatalogue *catalogue, const char *name);
/* Finds the texture whose replacement has this path, in any letter case. */
const WgCatalogueEntry *wg_catalogue_find (const WgCatalogue *catalogue, const char *relative);
/* Finds the texture that the path names in full, flat or in folders, perhaps inside further folders
 * and with a suffix such as upscalers add. `suffix`, if not NULL, then gets a new string. */
const WgCatalogueEntry *wg_catalogue_recognise (const WgCatalogue *catalogue,
                                                const char *relative,
                                                char **suffix);
/* Does the same, or else finds the likeliest in another group or package, or with a slip in its
 * name. Its cost does not grow with the game. */
const WgCatalogueEntry *wg_catalogue_guess (WgCatalogue *catalogue, const char *relative);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgCatalogue, wg_catalogue_free)
