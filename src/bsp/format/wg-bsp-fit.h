/* How well a map's content suits the family that it is read as. Games that share a version number
 * differ in the order of their lumps and the size of their records, and a wrong guess shows in
 * lengths that leave a remainder and in indices that lead nowhere. This is for the map's loader. */
#pragma once

#include "bsp/format/wg-lump.h"

typedef struct _WgBspFit WgBspFit;

/* The result does not refer to `bsp`. */
WgBspFit *wg_bsp_fit_measure (const WgBsp *bsp);
void wg_bsp_fit_free (WgBspFit *fit);
gboolean wg_bsp_fit_is_perfect (const WgBspFit *fit);
/* For two readings of one file. */
gboolean wg_bsp_fit_is_better (const WgBspFit *fit, const WgBspFit *other);

/* Sets the `contradiction` of each lump whose records cannot be of the size that its family has. */
void wg_bsp_fit_mark_contradictions (WgBsp *bsp);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgBspFit, wg_bsp_fit_free)
