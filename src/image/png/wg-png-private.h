/* What the files of the PNG decoder share. */
#pragma once

#include "base/wg-reader.h"
#include "image/png/wg-png.h"

WgPng *wg_png_new (WgSource *source);
/* The fields of IHDR, unchecked. FALSE if it names a method that does not exist. */
gboolean wg_png_read_header (WgReader *reader, WgPng *png);
/* With a `verdict`, the stream is followed to its end, as Nova does. */
WgImage *wg_png_decode_rows (const WgPng *png, WgPngVerdict *verdict, GError **error);
