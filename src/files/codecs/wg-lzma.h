/* LZMA as Source maps and zip files use it: five property bytes, then a raw LZMA1 stream. */
#pragma once

#include "files/codecs/wg-codec.h"

extern const WgStreamCodec wg_lzma_codec;
