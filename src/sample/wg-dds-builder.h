/* DDS files whose mips may be too few, or of another picture, as those of a faulty pack are. */
#pragma once

#include "image/dds/wg-dds-encode.h"

/* Returns a file with `image` as level 0. Up to `max_mips` - 1 more are averaged down from
 * `mip_source`, or from `image` if that is NULL. The images are borrowed. */
GBytes *wg_dds_build (WgImage *image, WgCodec codec, int max_mips, WgImage *mip_source);
