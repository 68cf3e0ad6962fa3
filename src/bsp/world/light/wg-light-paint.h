/* Turns each family's samples into the renderer's light, in which 128 is full light. No game was
 * compared, so the brightness is a choice. Every argument is borrowed. */
#pragma once

#include "bsp/records/wg-light-blocks.h"
#include "bsp/world/geometry/wg-map-face.h"

/* The lightmap of a face, or a page, and where it lies in the atlases. */
typedef struct
{
  const WgLightBlock *block; /* its first; NULL if there is none */
  guint16 n_blocks;
  guint16 atlas;
  guint16 x; /* of its first sample */
  guint16 y;
} WgLightTile;

/* Paints a tile and its border, from the sum of every `step`th of its blocks. `samples` is what the
 * blocks' offsets count from. */
void wg_light_paint_tile (
    WgImage *atlas, const WgLightTile *tile, int step, WgMapEngine engine, const guint8 *samples);
/* Quake 3 stores its light dim. `stored` is a colour with channels from 0 to 255. */
WgColour wg_light_brighten_quake3 (const float stored[3]);
