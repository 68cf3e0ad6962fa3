/* What the inspection of a map, or of something in one, has beyond fields and pixels. */
#pragma once

#include "bsp/records/wg-guesses.h"
#include "bsp/water/wg-water-bodies.h"
#include "core/wg-address.h"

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

void wg_map_content_clear (WgMapContent *content);
/* Adds the first rows of the table below ROOT, and one field for the rest. */
void wg_map_content_describe (const WgMapContent *content, WgField *root);
/* Of a record, a byte of a lump that has none, or with WG_NO_ROW the lump as a whole. */
WgAddress *wg_map_content_make_address (const WgMapContent *content, int index, gint64 record);
