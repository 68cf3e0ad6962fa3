/* Raw deflate, as zip files use it. */
#pragma once

#include "files/codecs/wg-codec.h"

extern const WgStreamCodec wg_inflate_codec;
