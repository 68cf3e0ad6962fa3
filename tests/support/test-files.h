/* Small files of our own making, for the tests of every layer and for the mutation test. */
#pragma once

#include "sample/wg-bsp-builder.h"
#include "sample/wg-texture-builder.h"
#include "support/test-support.h"

/* Texel (x, y) has index (x + 16 y) mod 256, and entry i is (i, 255 - i, 7 i mod 256). */
WgImage *test_pattern (int width, int height);
WgColour test_pattern_colour (int index);

/* Holds Wall.Brick (16 x 16, all mips), Grate (8 x 4, masked), their palettes, and Light0, an
 * actor with a state frame and every type of property. */
GBytes *test_build_package (guint version);
/* Holds one texture, Borrower (16 x 16), whose palette is the import `palette_path`. */
GBytes *test_build_borrower (const char *palette_path);
/* Holds one palette, Shared, all of whose entries are `colour`. */
GBytes *test_build_lender (WgColour colour);
/* Lump 0 is entity text, and lump 1 is 4,000 bytes that count up. */
GBytes *test_build_map (WgBspPlan plan);

/* Like test_write (), but takes ownership of `bytes`. */
const char *test_take (const char *relative, GBytes *bytes);
/* A copy of `bytes` with one of them changed. */
GBytes *test_patch (GBytes *bytes, gsize offset, guint8 value);
