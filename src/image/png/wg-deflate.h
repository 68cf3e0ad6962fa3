/* A quick zlib stream for the rows of a picture. Textures are too noisy for a search for matches to
 * pay, so this looks only at the byte before and the row above, and spends its time on Huffman
 * codes. It is several times as fast as zlib's fastest setting. The caller owns the result. */
#pragma once

#include <glib.h>

GBytes *wg_deflate_rows (const guint8 *data, gsize size, gsize stride);
