/* The level page's button for how the level looks: its brightness, a switch for each layer, and the
 * key of its movers. All but the last are remembered.
 *
 * Signal: "changed". Actions: "level-brightness", a factor; "level-hidden", the names of the layers
 * that are off, separated by commas; "level-shown", those of the layers that start off and are on;
 * "level-key". */
#pragma once

#include "core/level/wg-level-view.h"

#include <adwaita.h>

#define WG_TYPE_LEVEL_LOOK (wg_level_look_get_type ())
G_DECLARE_FINAL_TYPE (WgLevelLook, wg_level_look, WG, LEVEL_LOOK, AdwBin)

/* Adds its actions to the page's, which must outlive it. */
void wg_level_look_attach (WgLevelLook *self, GActionMap *actions);
/* Offers the layers of `level`, and to take `changes` away. Either may be NULL. */
void wg_level_look_offer (WgLevelLook *self, WgLevel *level, const WgLevelLayer *changes);
/* Sets the brightness and the layers of `view`. */
void wg_level_look_apply (WgLevelLook *self, WgLevelViewSettings *view);
