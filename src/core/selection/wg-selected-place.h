/* A place inside a node. Bytes, a field, a texel and a palette entry each imply some of the others,
 * and these functions work those out. A place borrows from the inspection. */
#pragma once

#include "core/wg-capabilities.h"
#include "render/view/wg-view.h"

typedef struct
{
  WgLocation bytes;     /* no source if nothing is selected */
  const WgField *field; /* or NULL */
  WgSpot texel;         /* its panel is the mip */
  int entry;            /* of the palette, or WG_NO_INDEX */
} WgSelectedPlace;

#define WG_NO_PLACE ((WgSelectedPlace){ .texel = WG_NO_SPOT, .entry = WG_NO_INDEX })

/* `fields` are those on show, and `picture` may be NULL. The first two return FALSE if there is no
 * such texel or entry. */
gboolean wg_selected_place_from_texel (WgSelectedPlace *place,
                                       const WgField *fields,
                                       const WgPicture *picture,
                                       WgSpot texel);
gboolean wg_selected_place_from_entry (WgSelectedPlace *place,
                                       const WgField *fields,
                                       const WgPicture *picture,
                                       int entry);
WgSelectedPlace wg_selected_place_from_field (const WgField *field, const WgPicture *picture);
WgSelectedPlace wg_selected_place_from_bytes (const WgField *fields,
                                              const WgPicture *picture,
                                              const WgLocation *bytes);

/* An array of WgPlace: the bytes behind `place`, then the node's own. It borrows from `inspection`.
 */
GArray *wg_selected_place_list_bytes (const WgSelectedPlace *place, const WgInspection *inspection);
