/* The bar over a simulation while it is being compared, and the actions of that mode: how all the
 * steps and this one compare, the way to the next difference, and any usual mistake.
 *
 * Properties: "debugger", which it holds. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

#define WG_TYPE_COMPARISON_BAR (wg_comparison_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgComparisonBar, wg_comparison_bar, WG, COMPARISON_BAR, GtkBox)

void wg_comparison_bar_attach (WgComparisonBar *self, WgDebugger *debugger);
/* Shows how the present step compares. The rest follows the comparer by itself. */
void wg_comparison_bar_update (WgComparisonBar *self);
