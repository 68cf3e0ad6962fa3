/* The one box filter, behind thumbnails, mips and comparisons. Images are RGBA and borrowed, unless
 * a function says otherwise. */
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

/* Each texel is the mean of the area that it covers, with colours weighted by alpha where there is
 * any. Returns a new reference, which is to `image` itself if it has this size. */
WgImage *wg_resample (WgImage *image, int width, int height);
/* Does the same into `small`'s own texels, at its size. Either may be a band of a larger picture.
 */
void wg_resample_into (const WgImage *image, WgImage *small);
/* Keeps the proportions, and lets neither side exceed `max_side`. `image` may be indexed. Returns a
 * new reference to an RGBA image. */
WgImage *wg_image_shrink (WgImage *image, int max_side);
/* Writes `count` texels, each the mean of 2 × 2 from the two rows, without regard to alpha. */
void wg_resample_halve_rows (WgColour *out,
                             const WgColour *top,
                             const WgColour *bottom,
                             gsize count);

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
