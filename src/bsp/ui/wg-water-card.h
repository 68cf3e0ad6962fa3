/* Beside the tile map: the bodies with their warnings, and all there is to say of what is chosen.
 */
#pragma once

#include "bsp/water/wg-water-views.h"
#include "core/selection/wg-selection.h"

#include <adwaita.h>

#define WG_TYPE_WATER_CARD (wg_water_card_get_type ())
G_DECLARE_FINAL_TYPE (WgWaterCard, wg_water_card, WG, WATER_CARD, GtkBox)

/* The water is that of the selection's inspection. NULL lets go of it. */
void wg_water_card_set_water (WgWaterCard *self, WgSelection *selection, const WgWaterMap *water);
/* `texel` is of the wave sheet, if the choice was made there. */
void wg_water_card_describe (WgWaterCard *self, const WgWaterViewSettings *scene, WgSpot texel);
