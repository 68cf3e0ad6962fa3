#include "bsp/wg-map-texture.h"

#include "bsp/records/wg-lump-table.h"
#include "bsp/water/wg-water-bodies.h"
#include "image/quake/wg-miptex.h"
#include "image/wg-byte-texture.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

WgTexture *
wg_map_texture_open_waves (const WgBsp *bsp, WgProblems *warnings, GError **error)
{
  const WgLump *lump = &bsp->lumps[WG_WATER_WAVES];
  WgLocation data;
  g_autoptr (WgSource) source = wg_lump_open (bsp, lump, &data, error);

  if (source == NULL)
    return NULL;

  guint64 side = sqrt (data.size / 4.0);
  int width = side > 0 && side * side * sizeof (WgColour) == data.size ? side : WG_WAVE_SIDE;
  if (data.size != sizeof (WgColour) * WG_WAVE_SIDE * WG_WAVE_SIDE)
    wg_problems_add (
        warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), lump->name, WG_NO_OFFSET,
        _ ("It has %" PRIu64
           " bytes, which is not 1024 × 1024 texels of four. The width of %d is a guess."),
        data.size, width);

  WgTexture *texture = wg_byte_texture_open (&data, lump->name, wg_byte_format_find ("RGBA8"),
                                             width, WG_MAX_BYTE_IMAGE_TEXELS, error);
  /* The sheet's fourth byte is blank, so as alpha it would hide everything. */
  if (texture != NULL)
    texture->masked = FALSE;
  return texture;
}

void
wg_map_texture_check_waves (const WgTexture *texture, const WgImage *image, WgProblems *warnings)
{
  gsize count = 0, first = 0;

  for (gsize i = 0, n_texels = wg_image_count_texels (image); i < n_texels; i++)
    if ((image->colours[i] & WG_RGBA (255, 0, 0, 255)) != 0 && count++ == 0)
      first = i;
  if (count > 0)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (texture->source),
                     texture->name, texture->mips[0].data.offset + first * sizeof (WgColour),
                     _ ("Texels with red or alpha, which are blank in the maps seen so far: %zu, "
                        "the first at %zu, %zu."),
                     count, first % image->width, first / image->width);
}

WgTexture *
wg_map_texture_open_embedded (
    const WgBsp *bsp, const WgLocation *lump, guint slot, WgPaletteFinder *palettes, GError **error)
{
  g_auto (WgMiptex) miptex;

  if (!wg_miptex_read (&miptex, lump, slot, bsp->family->textures, NULL, error))
    return NULL;
  if (miptex.mips[0].source == NULL)
    {
      wg_fail (error, WG_ERROR_NO_PIXELS,
               _ ("The map only names this texture. Its pixels are in one of the WAD files that "
                  "the worldspawn entity lists."));
      return NULL;
    }

  WgTexture *texture = wg_miptex_open_texture (&miptex, miptex.name, error);
  if (texture != NULL)
    wg_palette_finder_apply (palettes, texture);
  return texture;
}

WgSearchPath *
wg_map_texture_find_wads (const WgBsp *bsp, WgContext *context)
{
  g_return_val_if_fail (bsp != NULL && context != NULL, NULL);

  g_autoptr (WgEntities) entities = wg_map_load_entities (bsp, NULL);
  g_autoptr (WgSearchPath) game = wg_game_files_dup_search_path (
      context,
      bsp->family->textures == WG_MIPTEX_WITH_PALETTE ? WG_ENGINE_GOLDSRC : WG_ENGINE_QUAKE,
      wg_source_get_path (bsp->source));

  return wg_search_order_make_for_wads (
      game, entities->list->len > 0
                ? wg_entity_lookup (entities, wg_entities_get (entities, 0), "wad")
                : NULL);
}
