/* Fills what lies under a mask, so that filtering has no black to smear into the picture. */
#pragma once

#include "image/wg-image.h"

/* Returns a new RGBA image with the same alpha. Each transparent texel takes the mean colour of its
 * neighbours, ring by ring outwards from the visible ones. */
WgImage *wg_bleed (const WgImage *image);
