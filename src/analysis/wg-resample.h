/* Bringing RGBA pictures of different sizes onto one grid. */
#pragma once

#include "base/wg-image.h"

/* Compiles a loop over texels twice; the program picks the AVX2 copy where the processor has it. */
#ifdef __x86_64__
#define WG_VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define WG_VECTORISED
#endif

/* A box filter: each texel is the mean of the area that it covers, with colours weighted by alpha
 * where there is any. A new reference, which is to IMAGE itself if it has this size. */
WgImage *wg_resample (WgImage *image, int width, int height);
gboolean wg_has_transparency (const WgImage *image);

static inline gboolean
wg_is_visible (WgColour colour)
{
  return WG_ALPHA (colour) >= 128;
}

static inline int
wg_channel (WgColour colour, int channel)
{
  return colour >> 8 * channel & 255;
}
