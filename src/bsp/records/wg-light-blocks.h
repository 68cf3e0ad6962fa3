/* Where each lightmap lies in a lump of light. The older families and Source keep a block of
 * samples for each face, whose size has to be worked out. Quake 3 and Respawn keep whole pages. */
#pragma once

#include "bsp/format/wg-bsp.h"

/* The lump of BSPX that has a colour for each of Quake's grey samples, as a .lit file does after
 * its header. */
#define WG_RGB_LIGHT_NAME "RGBLIGHTING"

typedef enum
{
  WG_LIGHT_GREY,
  WG_LIGHT_RGB,
  WG_LIGHT_RGBE,    /* three mantissas and a signed exponent */
  WG_LIGHT_SCALED,  /* sRGB, with a multiplier in alpha */
  WG_LIGHT_UNKNOWN, /* four bytes */
  WG_LIGHT_BC7,
} WgLightEncoding;

typedef struct
{
  int record; /* its face, or its page */
  int layer;  /* counts the blocks of one record: styles, bump directions or images */
  int width;
  int height;
  WgLightEncoding encoding;
  guint64 offset; /* from the start of the lump */
  /* In a block of a face, a point's sample is at its dot product with the first three numbers of
   * each axis, plus the fourth. The middle of the first sample is at 0.5. */
  float axes[2][4];
} WgLightBlock;

typedef struct
{
  GArray *blocks; /* WgLightBlock, by record and then by layer */
  gboolean has_pages;
  int record_lump;  /* the one that the records are in, or WG_NO_LUMP */
  guint n_left_out; /* faces whose samples do not lie within the lump */
} WgLightBlocks;

/* `name` is that of a lump with the content WG_LUMP_LIGHT, or WG_RGB_LIGHT_NAME, and `size` is its
 * unpacked length. It reads other lumps, so it is for a worker. The caller owns the result. */
WgLightBlocks *wg_light_blocks_list (const WgBsp *bsp,
                                     const char *name,
                                     guint64 size,
                                     GError **error);
void wg_light_blocks_free (WgLightBlocks *blocks);

guint64 wg_light_block_count_bytes (const WgLightBlock *block);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLightBlocks, wg_light_blocks_free)
