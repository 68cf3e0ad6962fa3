#include "bsp/wg-map-texture.h"

#include "base/wg-sandbox.h"
#include "base/wg-text.h"
#include "bsp/format/wg-miptex.h"
#include "bsp/water/wg-water-bodies.h"
#include "files/wg-file.h"
#include "image/wg-byte-texture.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define TRANSPARENT_INDEX 255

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

static gboolean
set_palette (WgTexture *texture, const char *name, const WgLocation *data, GError **error)
{
  guint8 bytes[WG_MIPTEX_PALETTE_BYTES];
  WgColour colours[WG_PALETTE_SIZE];

  if (!wg_source_read (data->source, data->offset, data->size, bytes, error))
    return FALSE;
  for (gsize i = 0; i < data->size / 3; i++)
    colours[i] = wg_byte_format_find ("RGB8")->decode (bytes + 3 * i);
  wg_texture_set_palette (texture, name, colours, data->size / 3, data, FALSE);
  return TRUE;
}

/* A map lies in GAME/maps, and a mod falls back on the palette of its base game. */
static void
find_quake_palette (WgTexture *texture, const WgBsp *bsp, const char *game_root)
{
  const char *places[] = { "palette.lmp", "gfx/palette.lmp",
                           g_str_has_prefix (bsp->family->name, "Hexen") ? "data1/gfx/palette.lmp"
                                                                         : "id1/gfx/palette.lmp" };
  g_autofree char *map = g_canonicalize_filename (wg_source_get_path (texture->source), NULL);
  g_autofree char *maps = g_path_get_dirname (map), *game = g_path_get_dirname (maps),
                  *top = g_path_get_dirname (game);
  const char *folders[] = { game_root ?: maps, maps, game, top };

  for (gsize i = 0; i < G_N_ELEMENTS (folders) * G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path =
          wg_file_find (folders[i / G_N_ELEMENTS (places)], places[i % G_N_ELEMENTS (places)]);
      g_autoptr (WgSource) source = path != NULL ? wg_file_open (path, NULL) : NULL;

      if (source != NULL && set_palette (texture, wg_source_get_name (source),
                                         &(WgLocation){ source, 0, WG_MIPTEX_PALETTE_BYTES }, NULL))
        return;
    }
  g_autofree char *denial = wg_sandbox_dup_denial (map, NULL, places[1]);
  wg_fail (
      &texture->palette_error, WG_ERROR_MISSING, "%s",
      denial
          ?: _ ("Quake keeps its palette outside the map. Unpack gfx/palette.lmp from the game’s "
                "pak0.pak and put it beside the map."));
}

WgTexture *
wg_map_texture_open_embedded (
    const WgBsp *bsp, const WgLocation *lump, guint slot, const char *game_root, GError **error)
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

  g_autoptr (WgTexture) texture = wg_texture_new (lump->source, miptex.name, "P8");
  texture->width = miptex.width;
  texture->height = miptex.height;
  texture->mask_index = TRANSPARENT_INDEX;
  texture->masked = miptex.name[0] == '{';
  for (int i = 0; i < WG_MIPTEX_MIPS && miptex.mips[i].source != NULL; i++)
    wg_texture_add_indexed_mip (texture, miptex.width >> i, miptex.height >> i, &miptex.mips[i]);
  if (miptex.palette.source == NULL)
    find_quake_palette (texture, bsp, game_root);
  else if (!set_palette (texture, miptex.name, &miptex.palette, error))
    return NULL;
  return g_steal_pointer (&texture);
}
