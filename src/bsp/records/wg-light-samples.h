/* What the samples in a block of light stand for. */
#pragma once

#include "bsp/records/wg-light-blocks.h"

/* Linear light is shown with this gamma. */
#define WG_LIGHT_GAMMA 2.2F

/* Adds the red, green and blue of `count` samples to `sums`. Those that have an exponent or a
 * multiplier give linear light, and the others give their bytes over 255. BC7 must have been
 * unpacked to four bytes a sample. */
void wg_light_samples_add (WgLightEncoding encoding,
                           const guint8 *samples,
                           gsize count,
                           float (*sums)[3]);
