#include "core/pictures/wg-picture-view-types.h"

#include "core/pictures/wg-picture-request.h"
#include "core/pictures/wg-picture-views.h"

#include <glib/gi18n.h>

gboolean
wg_node_has_texels (WgNode *node, const WgInspection *inspection)
{
  const WgPicture *picture = wg_inspection_get_picture (inspection);

  return picture != NULL && picture->texture->n_mips > 0;
}

static gboolean
has_palette (WgNode *node, const WgInspection *inspection)
{
  const WgPicture *picture = wg_inspection_get_picture (inspection);

  return picture != NULL && picture->texture->palette != NULL;
}

static gpointer
load (const WgRequest *request, GError **error)
{
  return wg_request_get_picture (request, error);
}

static const GOptionEntry options[] = { WG_PICTURE_OPTIONS, { 0 } };

const WgViewType wg_texture_view_type = {
  "texture",
  N_ ("Texture"),
  "image-x-generic-symbolic",
  WG_RANK_PICTURE + 10,
  wg_node_has_texels,
  load,
  NULL,
  &wg_texture_view,
  options,
};

const WgViewType wg_mips_view_type = {
  "mips", N_ ("Mips"), "wg-mips-symbolic", WG_RANK_PICTURE + 30, wg_node_has_texels,
  load,   NULL,        &wg_mips_view,
};

const WgViewType wg_palette_view_type = {
  "palette", N_ ("Palette"), "wg-palette-symbolic", WG_RANK_PICTURE + 40, has_palette,
  load,      NULL,           &wg_palette_view,
};
