/* A lump of light as pictures. A page of the map is a picture as it is, and the blocks of faces are
 * packed side by side onto as many as they need. A WgLightAtlas is counted, holds a reference on
 * its source, and never changes. */
#pragma once

#include "bsp/records/wg-light-blocks.h"
#include "image/wg-texture.h"

/* Where a block is shown. */
typedef struct
{
  const WgLightBlock *block;
  guint page;
  int x;
  int y;
} WgAtlasPlace;

typedef struct
{
  int width;
  int height;
  guint first_place;
  guint n_places;
} WgAtlasPage;

typedef struct
{
  WgLocation data;
  WgLightBlocks *list;
  GArray *places; /* WgAtlasPlace, by page; blocks that several faces share are there once */
  GArray *pages;  /* WgAtlasPage; there is at least one */
} WgLightAtlas;

/* `name` is as for wg_light_blocks_list (), and `data` is that lump, unpacked. `warnings` may be
 * NULL. It may block. */
WgLightAtlas *wg_light_atlas_load (const WgBsp *bsp,
                                   const char *name,
                                   const WgLocation *data,
                                   WgProblems *warnings,
                                   GError **error);
WgLightAtlas *wg_light_atlas_ref (WgLightAtlas *atlas);
void wg_light_atlas_unref (WgLightAtlas *atlas);

/* Returns a new texture of one page, with its colours multiplied by `gain`. It reads nothing. */
WgTexture *wg_light_atlas_open_page (WgLightAtlas *atlas, gint64 index, float gain, GError **error);
/* Returns a new sentence on a page's size and encoding, and on how sure those are. */
char *wg_light_atlas_describe_page (const WgLightAtlas *atlas, guint index);

/* Returns the place that a texel is in, borrowed, and sets `bytes` to its own. NULL is a gap. */
const WgAtlasPlace *wg_light_atlas_locate (
    const WgLightAtlas *atlas, guint index, int x, int y, WgLocation *bytes);
/* Goes the other way, from a byte to its place and its texel in that place's page. */
const WgAtlasPlace *wg_light_atlas_find (const WgLightAtlas *atlas,
                                         const WgLocation *byte,
                                         int *x,
                                         int *y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLightAtlas, wg_light_atlas_unref)
