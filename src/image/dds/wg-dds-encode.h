/* Writes DDS files in DXT1, DXT3 or DXT5, with the plain header that every renderer takes. Images
 * are RGBA and borrowed, and results belong to the caller. */
#pragma once

#include "image/dds/wg-dds.h"

/* Returns DXT5 for a picture with any transparency, and otherwise DXT1. */
WgCodec wg_dds_choose_codec (const WgImage *image);
/* Returns "DXT1", "DXT3" or "DXT5". */
const char *wg_dds_get_codec_name (WgCodec codec);

/* `levels` holds WgImage, each half the size of the one before. */
GBytes *wg_dds_encode (const GPtrArray *levels, WgCodec codec);
/* Appends the blocks of one level, without a header. A large one is encoded on every core. */
void wg_dds_append_blocks (GByteArray *file, const WgImage *image, WgCodec codec);
