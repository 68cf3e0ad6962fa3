/* LZHAM as Respawn's games use it: the stream of its alpha 8, with a dictionary of 1 MiB. No
 * library in a distribution reads it, and LZHAM 1.0 is another format. */
#pragma once

#include "files/codecs/wg-codec.h"

/* A chunk is no larger than the dictionary, so it is always unpacked in one read. */
#define WG_LZHAM_MAX_BYTES WG_CODEC_BLOCK_BYTES

extern const WgStreamCodec wg_lzham_codec;
