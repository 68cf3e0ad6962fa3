/* The textures of the sample game, painted in code. Each function returns a new RGBA image, the
 * same every time, that tiles unless noted. Masked ones have alpha 0 or 255 and nothing between. */
#pragma once

#include "image/wg-image.h"

WgImage *wg_paint_stone_wall (void); /* 256 × 256 */
WgImage *wg_paint_cobbles (void);    /* 256 × 256 */
WgImage *wg_paint_bricks (void);     /* 256 × 128 */
WgImage *wg_paint_marble (void);     /* 256 × 256 */
WgImage *wg_paint_planks (void);     /* 256 × 256 */
WgImage *wg_paint_grain (void);      /* 128 × 128, grey with mean 128 */

WgImage *wg_paint_tiles (void);      /* 256 × 256 */
WgImage *wg_paint_pool_floor (void); /* 128 × 128 */
WgImage *wg_paint_grate (void);      /* 128 × 128, masked */
WgImage *wg_paint_banner (void);     /* 128 × 256, masked, does not tile */
/* 64 × 64: one frame of a glowing rune, in a loop of `n_frames`. */
WgImage *wg_paint_beacon (int frame, int n_frames);

WgImage *wg_paint_ivy (void);   /* 256 × 256, masked */
WgImage *wg_paint_fern (void);  /* 128 × 256, masked, does not tile */
WgImage *wg_paint_grass (void); /* 256 × 256 */
