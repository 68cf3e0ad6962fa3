/* What a lump of light registers: its view and its exports. They are not those of a texture, so
 * that exporting a game's textures leaves the lightmaps out. */
#pragma once

#include "bsp/wg-light-atlas.h"
#include "core/export/wg-exporter.h"
#include "core/wg-view-type.h"
#include "image/wg-picture.h"

/* The subject of the view, which owns both. */
typedef struct
{
  WgLightAtlas *atlas;
  guint page;
  WgPicture *picture;
} WgLightmapPicture;

extern const WgViewType wg_lightmap_view_type;
extern const WgExporter wg_lightmap_png_exporter, wg_lightmap_rgba_exporter;

/* Returns the name of the node's lump of light, borrowed from `inspection`, or NULL if it is none.
 */
const char *wg_lightmap_get_lump_name (WgNode *node, const WgInspection *inspection);

/* It takes a reference on `atlas`, and may block. */
WgLightmapPicture *wg_lightmap_picture_load (WgLightAtlas *atlas,
                                             gint64 page,
                                             float gain,
                                             GError **error);
void wg_lightmap_picture_free (WgLightmapPicture *shown);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLightmapPicture, wg_lightmap_picture_free)
