/* Direct-colour pixel formats, as DDS files and Unreal packages store them, and their decoding. */
#pragma once

#include "image/dds/wg-blocks.h"

typedef struct
{
  WgCodec codec;
  /* For plain texels: */
  int texel_bytes;
  guint32 masks[4]; /* red, green, blue, alpha; without an alpha mask a texel is opaque */
} WgPixelFormat;

/* A plain texel counts as a block of side 1. */
int wg_pixels_get_block_side (const WgPixelFormat *format);
int wg_pixels_get_block_bytes (const WgPixelFormat *format);
/* These count the bytes of one row of blocks, without padding, and the number of such rows. */
guint64 wg_pixels_count_row_bytes (const WgPixelFormat *format, int width);
int wg_pixels_count_rows (const WgPixelFormat *format, int height);

/* Writes `width` × `height` texels to `out`. `data` has `row_bytes` for each row of blocks. */
void wg_pixels_decode (const WgPixelFormat *format,
                       const guint8 *data,
                       gsize row_bytes,
                       int width,
                       int height,
                       WgColour *out);

typedef enum
{
  WG_DECODER_FASTEST,
  WG_DECODER_PORTABLE, /* what a processor without AVX2 gets */
  WG_DECODER_SCALAR,   /* the reference */
} WgDecoder;

/* Every decoder gives the same texels. */
void wg_pixels_decode_with (WgDecoder decoder,
                            const WgPixelFormat *format,
                            const guint8 *data,
                            gsize row_bytes,
                            int width,
                            int height,
                            WgColour *out);
