/* What lies where in a map's own file: header, lumps, the extra lumps of BSPX, and the gaps. */
#pragma once

#include "bsp/format/wg-bsp.h"

typedef enum
{
  WG_EXTENT_HEADER,
  WG_EXTENT_LUMP,
  WG_EXTENT_EXTRA,
  WG_EXTENT_GAP, /* more than the padding to a multiple of four */
} WgExtentKind;

typedef struct
{
  WgExtentKind kind;
  char *name;
  int lump; /* or WG_NO_LUMP */
  WgLocation bytes;
  guint64 overlap; /* how many of its bytes belong to something before it */
} WgExtent;

/* Returns a new array of WgExtent by rising offset, which borrows the map's source. Each overlap is
 * added to `warnings`, which may be NULL. */
GArray *wg_bsp_list_extents (const WgBsp *bsp, WgProblems *warnings);
