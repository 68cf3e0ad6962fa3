/* The layouts that the user has asked to keep, in waterglass/layouts.ini under the user's data
 * folder. A guess serves every map of the same family that has that lump in that version. The
 * caller owns each guess that it is given, and frees it with wg_guess_clear (). */
#pragma once

#include "bsp/format/wg-bsp.h"

typedef struct
{
  WgRecordLayout *layout; /* owned; NULL for no guess */
  guint64 skip;
} WgGuess;

WgGuess wg_guess_copy (const WgGuess *guess);
gboolean wg_guess_equal (const WgGuess *a, const WgGuess *b);
void wg_guess_clear (WgGuess *guess);

/* A file or an entry that cannot be used is named in `warnings`, which may be NULL. */
WgGuess wg_guesses_lookup (const WgBsp *bsp, const WgLump *lump, WgProblems *warnings);
/* A guess without a layout forgets the lump's. A file that cannot be understood is never
 * overwritten. `seen`, which may be NULL, is what the caller believes to be stored: if something
 * else is, the call fails. Either way `seen` ends up as what is stored. */
gboolean wg_guesses_remember (
    const WgBsp *bsp, const WgLump *lump, const WgGuess *guess, WgGuess *seen, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgGuess, wg_guess_clear)
