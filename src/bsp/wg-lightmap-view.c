#include "bsp/wg-lightmap-view.h"

#include "base/output/wg-output.h"
#include "bsp/wg-map-content.h"
#include "core/pictures/wg-picture-request.h"
#include "core/pictures/wg-picture-views.h"
#include "image/wg-export-picture.h"

#include <glib/gi18n.h>
#include <inttypes.h>

WgLightmapPicture *
wg_lightmap_picture_load (WgLightAtlas *atlas, gint64 page, float gain, GError **error)
{
  g_autoptr (WgTexture) texture = wg_light_atlas_open_page (atlas, page, gain, error);
  WgPicture *picture = texture != NULL ? wg_picture_load (texture, NULL, error) : NULL;

  return picture != NULL
             ? g_memdup2 (&(WgLightmapPicture){ wg_light_atlas_ref (atlas), page, picture },
                          sizeof (WgLightmapPicture))
             : NULL;
}

void
wg_lightmap_picture_free (WgLightmapPicture *shown)
{
  g_return_if_fail (shown != NULL);

  wg_picture_unref (shown->picture);
  wg_light_atlas_unref (shown->atlas);
  g_free (shown);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  WgViewSettings own = *settings;

  own.mask = TRUE;
  wg_texture_view.compose (canvas, ((const WgLightmapPicture *) subject)->picture, &own);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgLightmapPicture *shown = subject;
  WgLocation bytes;
  const WgAtlasPlace *place =
      spot.panel == 0 ? wg_light_atlas_locate (shown->atlas, shown->page, spot.x, spot.y, &bytes)
                      : NULL;

  if (place == NULL)
    return;
  if (!shown->atlas->list->has_pages)
    {
      wg_probe_add (line, _ ("face"), "%d", place->block->record);
      wg_probe_add (line, _ ("layer"), "%d", place->block->layer);
      wg_probe_add (line, _ ("size"), "%d × %d", place->block->width, place->block->height);
    }
  wg_probe_add (line, "x", "%d", spot.x - place->x);
  wg_probe_add (line, "y", "%d", spot.y - place->y);
  wg_probe_add_colour (line, wg_image_get_colour (shown->picture->mips[0], spot.x, spot.y));
  wg_probe_add (line, _ ("offset"), "0x%" PRIX64, bytes.offset);
}

const char *
wg_lightmap_get_lump_name (WgNode *node, const WgInspection *inspection)
{
  g_return_val_if_fail (WG_IS_NODE (node) && inspection != NULL, NULL);

  const WgMapContent *map = wg_map_content_get (inspection);
  if (map->bsp == NULL || inspection->bytes.size == 0)
    return NULL;
  if (map->lump != NULL)
    return map->lump->content == WG_LUMP_LIGHT ? map->lump->name : NULL;
  return map->bsp->family->style == WG_BSP_STYLE_QUAKE &&
                 g_str_equal (wg_node_get_info (node)->name, WG_RGB_LIGHT_NAME)
             ? WG_RGB_LIGHT_NAME
             : NULL;
}

static gboolean
has_light (WgNode *node, const WgInspection *inspection)
{
  return wg_lightmap_get_lump_name (node, inspection) != NULL;
}

static gpointer
load (const WgRequest *request, GError **error)
{
  const WgMapContent *map = wg_map_content_get (request->inspection);
  const char *name = wg_lightmap_get_lump_name (request->node, request->inspection);
  g_autoptr (WgLightAtlas) atlas =
      wg_light_atlas_load (map->bsp, name, &request->inspection->bytes, request->problems, error);
  double gain = wg_request_get_number (request, "gain", 1);

  wg_problems_add_all (request->problems, request->inspection->problems);
  if (atlas == NULL ||
      (!(gain > 0 && gain <= 256) &&
       !wg_fail (error, WG_ERROR_USAGE, _ ("--gain must be above 0, and at most 256."))))
    return NULL;
  if (atlas->pages->len > 1 && !wg_request_has (request, "page"))
    wg_problems_add (request->problems, WG_SEVERITY_WARNING, wg_node_get_info (request->node)->file,
                     name, WG_NO_OFFSET,
                     _ ("This is the first of its %u pages. --page chooses another."),
                     atlas->pages->len);
  return wg_lightmap_picture_load (atlas, wg_request_get_integer (request, "page", 0), gain, error);
}

static const GOptionEntry options[] = {
  { "page", 0, 0, G_OPTION_ARG_INT, NULL, N_ ("The page of a lump of lightmaps (0)"), "N" },
  { "gain", 0, 0, G_OPTION_ARG_DOUBLE, NULL, N_ ("Multiply the colours of those lightmaps (1)"),
    "FACTOR" },
  { 0 },
};

static const WgView view = { "lightmaps", compose, probe };

const WgViewType wg_lightmap_view_type = {
  "lightmaps",
  N_ ("Lightmaps"),
  "display-brightness-symbolic",
  WG_RANK_PICTURE,
  has_light,
  load,
  (GDestroyNotify) wg_lightmap_picture_free,
  &view,
  options,
};

static gboolean
can_write (const WgRequest *request, GError **error)
{
  return has_light (request->node, request->inspection) &&
         !wg_request_takes_bytes_as_pixels (request);
}

static gboolean
write_as (WgExportFormat format, const WgRequest *request, WgExportTarget *target, GError **error)
{
  g_autoptr (WgLightmapPicture) shown = load (request, error);
  g_autoptr (GBytes) bytes =
      shown != NULL ? wg_export_picture (shown->picture->texture, &(WgExportOptions){ format },
                                         request->problems, error)
                    : NULL;

  return bytes != NULL && wg_output_save (target->path, bytes, error);
}

static gboolean
write_png (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return write_as (WG_EXPORT_PNG, request, target, error);
}

static gboolean
write_rgba (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return write_as (WG_EXPORT_RGBA, request, target, error);
}

const WgExporter wg_lightmap_png_exporter = {
  "png", N_ ("_PNG Picture…"), "png", .rank = WG_RANK_PICTURE, can_write, write_png, options,
};
const WgExporter wg_lightmap_rgba_exporter = {
  "rgba", N_ ("Raw _RGBA Pixels…"), "rgba", TRUE, .rank = WG_RANK_PICTURE, can_write, write_rgba,
};
