/* The surface view in words and numbers: which rules apply, and how one point gets its colour. The
 * caller owns the results. */
#pragma once

#include "unreal/levels/wg-surface-view.h"

/* Returns a sentence for each rule that applies. */
GStrv wg_surface_view_list_rules (const WgSurfaceViewSettings *view);
/* Returns pairs of a heading and some lines of arithmetic: the point, and then each pass in order.
 */
GStrv wg_surface_view_explain (const WgSurfaceViewSettings *view, WgSpot spot);
