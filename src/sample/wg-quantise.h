/* Turns RGBA pictures into indexed ones, without dithering. Each function returns a new image. */
#pragma once

#include "image/wg-image.h"

/* An indexed image with a palette of its own: opaque entries, sorted by hue band and then
 * lightness. If any texel has alpha 0, index 0 is reserved for those texels and is black. */
WgImage *wg_quantise (WgImage *rgba);
/* RGBA mapped to the nearest entries of `palette`. If `masked`, texels with alpha below 128 become
 * index 0 and no other does. */
WgImage *wg_quantise_to_palette (WgImage *rgba, const WgColour *palette, gboolean masked);
