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
/* The entries, in the order of their names. */
const GPtrArray *wg_catalogue_get_entries (const WgCatalogue *catalogue);

/* Each takes a file's path relative to its pack, and gives NULL if it finds nothing. */

/* The texture whose replacement has this path, in any letter case. */
const WgCatalogueEntry *wg_catalogue_find (const WgCatalogue *catalogue, const char *relative);
/* The texture that the path names in full, flat or in folders, perhaps inside further folders and
 * with a suffix such as upscalers add. `suffix_length`, if not NULL, gets the length of that. */
const WgCatalogueEntry *wg_catalogue_recognise (const WgCatalogue *catalogue,
                                                const char *relative,
                                                gsize *suffix_length);
/* The same, or else the likeliest in another group or package, or with a slip in its name. */
const WgCatalogueEntry *wg_catalogue_guess (const WgCatalogue *catalogue, const char *relative);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgCatalogue, wg_catalogue_free)
