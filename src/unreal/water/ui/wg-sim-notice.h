/* The bar that says what is odd about a moving texture, and offers the test pattern for an input
 * that it lacks. */
#pragma once

#include "unreal/water/ui/wg-debugger.h"

#define WG_TYPE_SIM_NOTICE (wg_sim_notice_get_type ())
G_DECLARE_FINAL_TYPE (WgSimNotice, wg_sim_notice, WG, SIM_NOTICE, GtkBox)

/* `frame` is borrowed for the call. */
void wg_sim_notice_update (WgSimNotice *self, const WgSimFrame *frame);
