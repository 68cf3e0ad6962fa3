/* Encodes BC1, BC2 and BC3. It is our own because it measures better than stb_dxt in both speed and
 * PSNR (see docs/performance.md), and because stb_dxt lacks BC1's transparent texels. */
#pragma once

#include "image/dds/wg-blocks.h"

/* Writes one row of blocks, which starts at row `top` of the borrowed RGBA `image`. A texel stays
 * on its side of half opacity; in BC1 it becomes quite opaque or quite transparent. */
void wg_bc_encode_row (WgCodec codec, const WgImage *image, int top, guint8 *blocks);
