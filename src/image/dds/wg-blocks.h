/* The block formats BC1 to BC5 and BC7, each of which packs 4 × 4 texels into 8 or 16 bytes.
 * The functions for one block are the reference; the vector code gives the same bytes. */
#pragma once

#include "image/wg-image.h"

#define WG_BLOCK_SIDE 4

typedef enum
{
  WG_CODEC_PLAIN, /* not compressed */
  WG_CODEC_BC1,
  WG_CODEC_BC2,
  WG_CODEC_BC3,
  /* These have red, and in BC5 green; the other colours are 0. Signed ones have their -1 to 1
   * stretched over 0 to 255. */
  WG_CODEC_BC4,
  WG_CODEC_BC4_SIGNED,
  WG_CODEC_BC5,
  WG_CODEC_BC5_SIGNED,
  WG_CODEC_BC7,
} WgCodec;

int wg_bc_get_block_bytes (WgCodec codec);

/* Works out what a colour block's selectors stand for. Only BC1 has the mode with a transparent
 * entry. */
void wg_bc_expand_colours (guint16 first, guint16 second, gboolean is_bc1, WgColour palette[4]);
void wg_bc_expand_alphas (guint8 first, guint8 second, guint8 palette[8]);
void wg_bc_decode_block (WgCodec codec, const guint8 *block, WgColour texels[16]);
void wg_bc7_decode_block (const guint8 *block, WgColour texels[16]);

/* These decode the first of a row of `n_blocks` whole blocks into four rows, `stride` texels apart,
 * and return how many: none if the processor or the codec has no such code. */
int wg_bc_decode_row_avx2 (
    WgCodec codec, const guint8 *blocks, int n_blocks, WgColour *out, gsize stride);
int wg_bc_decode_row_portable (
    WgCodec codec, const guint8 *blocks, int n_blocks, WgColour *out, gsize stride);
