/* The likely record sizes of some bytes, the most regular first, each with a guess at its layout.
 * Choosing one activates the action "table.layout". It ranks them only while it is on screen. */
#pragma once

#include "base/wg-source.h"

#include <adwaita.h>

#define WG_TYPE_STRIDE_LIST (wg_stride_list_get_type ())
G_DECLARE_FINAL_TYPE (WgStrideList, wg_stride_list, WG, STRIDE_LIST, AdwBin)

/* It takes a reference on the source of `data`, which may be NULL. It shows at most `most` rows. */
void wg_stride_list_set_bytes (WgStrideList *self,
                               const WgLocation *data,
                               gboolean big_endian,
                               guint most);
