/* A small DXT encoder, and DDS files around it. */
#pragma once

#include "image/dds/wg-dds.h"

/* The blocks of an RGBA image in BC1, BC2 or BC3. In BC1, alpha below 128 becomes transparent. */
void wg_dds_append_blocks (GByteArray *file, const WgImage *image, WgCodec codec);
/* A file with `image` as level 0. Up to `max_mips` - 1 more are averaged down from `mip_source`, or
 * from `image` if that is NULL. */
GBytes *wg_dds_build (WgImage *image, WgCodec codec, int max_mips, WgImage *mip_source);
