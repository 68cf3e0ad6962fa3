/* What the inspection of a map, or of something in one, has beyond fields and pixels. */
#pragma once

#include "bsp/records/wg-guesses.h"
#include "bsp/records/wg-lump-table.h"
#include "bsp/water/wg-water-bodies.h"
#include "core/wg-capabilities.h"

/* Each member may be NULL, and is owned. */
typedef struct
{
  WgBsp *bsp;
  const WgLump *lump;
  GArray *extents; /* WgExtent, for the map as a whole */
  WgTable *table;  /* what is known to be in it */
  WgGuess guess;   /* the layout that the user has had remembered for it */
  WgWaterMap *water;
} WgMapContent;

/* Gives `inspection` a content that has only `bsp`, which may be NULL, and lends it to be filled
 * in. */
WgMapContent *wg_map_content_attach (WgInspection *inspection, WgBsp *bsp);
/* Borrowed. For a node that is in no map, every member is NULL. */
const WgMapContent *wg_map_content_get (const WgInspection *inspection);
/* Whether it is of something in a map that has bytes of its own to be read in other ways. */
gboolean wg_inspection_has_map_bytes (const WgInspection *inspection);
/* Takes ownership of `table`, which may be NULL, as the content's and as the node's capability.
 * Adds its first rows to the fields. */
void wg_map_content_set_table (WgInspection *inspection, WgTable *table);
/* Of a record, a byte of a lump that has none, or with WG_NO_ROW the lump as a whole. */
WgAddress *wg_map_content_make_address (const WgMapContent *content, int index, gint64 record);
