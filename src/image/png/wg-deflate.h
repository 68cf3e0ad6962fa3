/* A quick zlib stream for rows of palette indices. Those are too noisy for a search for matches to
 * pay, so this looks only at the byte before and the row above, and spends its time on Huffman
 * codes. It is several times as fast as zlib's fastest setting, at about the same size. */
#pragma once

#include <glib.h>

GBytes *wg_deflate_rows (const guint8 *data, gsize size, gsize stride);
