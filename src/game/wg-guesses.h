/* The layouts that the user has typed, kept in waterglass/layouts.ini under the user's data folder.
 * A guess serves every map of the same family that has that lump in that version. */
#pragma once

#include "formats/bsp/wg-bsp.h"

/* NULL if there is none. */
WgRecordLayout *wg_guesses_lookup (const WgBsp *bsp, const WgLump *lump, guint64 *skip);
/* A NULL layout forgets the guess. A file that cannot be understood is never overwritten. */
gboolean wg_guesses_remember (const WgBsp *bsp,
                              const WgLump *lump,
                              const WgRecordLayout *layout,
                              guint64 skip,
                              GError **error);
