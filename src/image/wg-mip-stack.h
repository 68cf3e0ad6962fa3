/* A box-filtered chain of mips, stacked from top to bottom in one image so that a shader can read
 * any level. Each is made from the rounded bytes of the one before, without regard to alpha, and an
 * odd last row or column is dropped. */
#pragma once

#include "image/wg-image.h"

/* This is the first row of a level, where level 0 has `height` rows. facet-pixel.glsl has the same
 * sum. */
#define WG_MIP_STACK_TOP(height, level) (2 * ((height) - ((height) >> (level))) + (level))

int wg_mip_stack_count_levels (int width, int height);
/* `image` is RGBA and borrowed. Returns a new image. */
WgImage *wg_mip_stack_new (const WgImage *image);
