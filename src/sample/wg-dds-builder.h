/* A small DXT encoder, and DDS files around it. */
#pragma once

#include "image/dds/wg-dds.h"

/* The blocks of an RGBA image in BC1, BC2 or BC3. In BC1, alpha below 128 becomes transparent. */
void wg_dds_append_blocks (GByteArray *file, const WgImage *image, WgCodec codec);
/* A file with IMAGE as level 0. Up to MAX_MIPS - 1 more are averaged down from MIP_SOURCE, or from
 * IMAGE if that is NULL. */
GBytes *wg_dds_build (WgImage *image, WgCodec codec, int max_mips, WgImage *mip_source);
