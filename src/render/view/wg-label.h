/* A line of text as an image, so that both back ends draw it like any other. The caller gets a
 * reference of its own. */
#pragma once

#include "image/wg-image.h"

/* Recent labels are remembered, so asking again each frame costs nothing and uploads nothing. */
WgImage *wg_label_render (
    const char *text, const char *family, int scale, WgColour colour, WgColour background);
