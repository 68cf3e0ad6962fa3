/* A node's picture, small. It shows the node's icon if there is none, and is filled in by a worker.
 * Signal: "loaded". */
#pragma once

#include "core/wg-node.h"

#include <adwaita.h>

#define WG_TYPE_THUMBNAIL (wg_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (WgThumbnail, wg_thumbnail, WG, THUMBNAIL, AdwBin)

GtkWidget *wg_thumbnail_new (int side);
/* NULL only stops any loading. */
void wg_thumbnail_set_node (WgThumbnail *self, WgNode *node);
/* "256 × 256" and so on, once the picture of a texture has loaded. Otherwise NULL. */
const char *wg_thumbnail_get_caption (WgThumbnail *self);
