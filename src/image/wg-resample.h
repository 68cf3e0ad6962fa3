/* Bringing RGBA pictures of different sizes onto one grid. */
#pragma once

#include "image/wg-image.h"

/* Compiles a loop over texels twice; the program picks the AVX2 copy where the processor has it. */
#ifdef __x86_64__
#define WG_VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define WG_VECTORISED
#endif

/* Four texels or sums, worked on at once on any processor. */
typedef guint32 WgFour __attribute__ ((vector_size (16)));

static inline guint32
wg_four_sum (WgFour four)
{
  four += __builtin_shufflevector (four, four, 2, 3, 0, 1);
  return four[0] + four[1];
}

/* A box filter: each texel is the mean of the area that it covers, with colours weighted by alpha
 * where there is any. A new reference, which is to `image` itself if it has this size. */
WgImage *wg_resample (WgImage *image, int width, int height);
/* The same into `small`'s own texels, at its size. Either may be a band of a larger picture. */
void wg_resample_into (const WgImage *image, WgImage *small);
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
