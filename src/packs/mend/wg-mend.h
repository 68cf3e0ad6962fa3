/* Mends what a comparison finds in a picture, with the help of its original. A repair is made only
 * where its fault is found, so a good picture stays as its author made it. */
#pragma once

#include "packs/findings/wg-comparison.h"

/* A set of the kinds of finding that can be mended. */
typedef guint WgMends;

#define WG_MEND(kind) (1U << (kind))
#define WG_MENDS_FOR_PICTURES                                                                      \
  (WG_MEND (WG_FINDING_MASK) | WG_MEND (WG_FINDING_FRINGE) | WG_MEND (WG_FINDING_MIPS))
#define WG_ALL_MENDS                                                                               \
  (WG_MENDS_FOR_PICTURES | WG_MEND (WG_FINDING_COLOUR) | WG_MEND (WG_FINDING_SEAM))

/* Reads kinds that are separated by commas, or "all", or "none". */
gboolean wg_mends_parse (const char *text, WgMends *mends, GError **error);
/* Returns a new string, such as "mask, mips". `spell` gives each kind's name or its label. */
char *wg_mends_join (WgMends mends, const char *(*spell) (WgFindingKind kind));
/* Returns those among `findings` that can be mended. */
WgMends wg_mends_from_findings (const GPtrArray *findings);
/* Returns a button's label in the user's language, such as "Restore the Mask". */
const char *wg_mend_get_label (WgFindingKind kind);

/* Changes the RGBA `picture`, which must not be shared yet, and adds the repairs that were made to
 * `done`. Mips are not its job. It fails only if the original cannot be read. */
gboolean wg_mend_picture (WgImage *picture,
                          const WgTexture *original,
                          WgMends wanted,
                          WgCompareFlags flags,
                          WgMends *done,
                          GError **error);
