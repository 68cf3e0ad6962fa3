/* How much of each package a pack replaces, and the textures that it does not. */
#pragma once

#include "core/selection/wg-selection.h"
#include "packs/wg-audit.h"

#include <adwaita.h>

#define WG_TYPE_COVERAGE_PANE (wg_coverage_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgCoveragePane, wg_coverage_pane, WG, COVERAGE_PANE, AdwBin)

/* `audit` has run to its end, or is NULL. Activating a texture moves `selection` to it. */
void wg_coverage_pane_show (WgCoveragePane *self, WgAudit *audit, WgSelection *selection);
/* Lists only the textures whose names hold `folded_text`. */
void wg_coverage_pane_filter (WgCoveragePane *self, const char *folded_text);
