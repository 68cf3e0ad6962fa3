/* The repairs behind mending. Each changes an RGBA `picture` that is not yet shared. `original` is
 * RGBA with its mask and with colour bled under that, is borrowed, and has no side longer than the
 * picture's. */
#pragma once

#include "image/wg-image.h"

/* Gives the picture the original's mask, with a smooth edge. */
void wg_repair_mask (WgImage *picture, const WgImage *original);
/* Takes foreign colour out of the texels along the mask's edge. Unless `keep_detail`, it takes the
 * added detail there too. */
void wg_repair_fringe (WgImage *picture, const WgImage *original, gboolean keep_detail);
/* Matches the broad colours to the original's, and keeps the detail. */
void wg_repair_colour (WgImage *picture, const WgImage *original);
/* Makes the left and right edges meet, or with `rows` the top and bottom ones. */
void wg_repair_seam (WgImage *picture, const WgImage *original, gboolean rows);
