/* The compression of .uz files. Unpacking undoes a Huffman code, move-to-front coding, the
 * Burrows-Wheeler transform and run lengths, in that order. */
#pragma once

#include "files/codecs/wg-codec.h"

#define WG_UZ_MAX_BLOCK_BYTES 262144
/* After this many equal bytes comes the length of their whole run. */
#define WG_UZ_RUN_LEAD 5

extern const WgStreamCodec wg_uz_codec;
/* This one has a further stage of run lengths, straight after the Huffman code. */
extern const WgStreamCodec wg_uz_runs_codec;
