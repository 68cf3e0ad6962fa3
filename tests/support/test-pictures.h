/* Small pictures of the Quake and Source games, for the tests of every layer and for the mutation
 * test. Each function returns new bytes. */
#pragma once

#include "sample/wg-picture-builder.h"
#include "support/test-archives.h"
#include "support/test-files.h"

/* These have the indices of test_pattern (16, 16). */
GBytes *test_build_wal (void);
GBytes *test_build_miptex (const char *name, gboolean with_palette);
/* These hold a palette in which every entry is `colour`. */
GBytes *test_build_lmp_palette (WgColour colour);
GBytes *test_build_colormap (WgColour colour);
/* In RGBA8888. Each image is of one colour, whose red is its frame, green its face, blue its slice
 * and alpha 255 less its mip. */
GBytes *test_build_vtf (WgVtfPlan plan);
/* It is orange on the left and blue on the right. */
GBytes *test_build_jpeg (int width, int height);
