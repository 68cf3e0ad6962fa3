/* Fills what lies under a mask, so that filtering has no black to smear into the picture. Each
 * hidden texel takes the mean colour of its neighbours, ring by ring outwards from the others. */
#pragma once

#include "image/wg-image.h"

/* Returns a new RGBA image with the same alpha, in which the quite transparent texels are filled.
 */
WgImage *wg_bleed (const WgImage *image);
/* Fills the texels under `least_alpha` of an RGBA image that is not yet shared. */
void wg_bleed_in_place (WgImage *image, guint least_alpha);
