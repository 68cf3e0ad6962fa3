/* Makes the mips of a picture, down to 1 × 1, with the box filter. */
#pragma once

#include "image/wg-image.h"

/* Returns a new array of WgImage, whose first is a reference to the RGBA `image`. A renderer drops
 * the texels under half opacity, so averaging makes a grate or a leaf thin out with distance. With
 * `keep_coverage`, each mip of such a cut-out keeps the share of texels that level 0 shows. */
GPtrArray *wg_mipmaps_generate (WgImage *image, gboolean keep_coverage);
