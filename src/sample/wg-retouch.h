/* What an upscaler does to a picture, and what goes wrong on the way: for the sample's pack, and
 * for the test of the audit's accuracy. Images are RGBA. Those that return nothing work in place.
 */
#pragma once

#include "image/wg-image.h"

typedef enum
{
  WG_ENLARGE_NEAREST,
  WG_ENLARGE_BILINEAR,
  WG_ENLARGE_MITCHELL,
  WG_ENLARGE_BICUBIC,
  WG_ENLARGE_LANCZOS,
  WG_N_ENLARGE_FILTERS,
} WgEnlargeFilter;

/* Returns a new image. Each channel is enlarged by itself, without regard to alpha, as upscalers
 * do. */
WgImage *wg_retouch_enlarge (const WgImage *image,
                             int factor,
                             WgEnlargeFilter filter,
                             gboolean wrap);
/* Applies an unsharp mask over 3 × 3 texels. */
void wg_retouch_sharpen (WgImage *image, int percent);
/* Adds grey noise, spread evenly from -`amplitude` to `amplitude`. */
void wg_retouch_add_noise (WgImage *image, int amplitude, guint32 seed);

/* Each channel is multiplied by its percentage, and then has its offset added. */
void wg_retouch_tint (WgImage *image, const int percents[3], const int offsets[3]);
/* Brightens the last column or row. */
void wg_retouch_add_seam (WgImage *image, gboolean row, int levels);
void wg_retouch_move_mask (WgImage *image, int dx, int dy);
void wg_retouch_fill_under_mask (WgImage *image, WgColour colour);
/* Paints the visible texels that lie within `width` of a hidden one. */
void wg_retouch_add_rim (WgImage *image, int width, WgColour colour);
void wg_retouch_flip (WgImage *image, gboolean upside_down);
