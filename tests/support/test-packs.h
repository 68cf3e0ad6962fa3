/* Small games and DDS files for the tests of replacements. */
#pragma once

#include "sample/wg-dds-builder.h"
#include "support/test-files.h"

/* Soft blobs of colour that tile, different for each `seed`. A masked one has a square hole. */
WgImage *test_blobs (int width, int height, guint32 seed, gboolean masked);
/* Blobs of 32 × 32, enlarged `factor` times, with every mip. */
GBytes *test_build_dds (guint32 seed, gboolean masked, int factor, WgCodec codec);
/* Takes ownership of `bytes`. */
GBytes *test_set_u32 (GBytes *bytes, gsize offset, guint32 value);

/* Textures of blobs, 32 × 32, each with the seed given:
 *   Wall.Stone 1, Stone 2, A.B.Deep 3, Fence 4 (masked, with BC1 CompMips that are opaque),
 *   Anim.F0, Anim.F1 and Anim.F2 5 to 7 (a chain that ends), and Flame, a FireTexture. */
GBytes *test_build_replaceable (void);
/* One texture, Direct, whose only mip is `data` in an Unreal `format`. */
GBytes *test_build_direct (int format, int width, int height, const void *data, gsize size);
