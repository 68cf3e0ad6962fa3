#include "image/wg-texture.h"

#include "image/wg-image-cache.h"
#include "image/wg-resample.h"

#include <glib/gi18n.h>
#include <inttypes.h>

WgTexture *
wg_texture_new (WgSource *source, const char *name, const char *format)
{
  WgTexture *texture = g_atomic_rc_box_new0 (WgTexture);

  texture->source = wg_source_ref (source);
  texture->name = g_strdup (name);
  texture->format = format;
  texture->mask_index = WG_NO_INDEX;
  return texture;
}

static WgImage *
ref_held_image (const WgTexture *texture, int mip, GError **error)
{
  return wg_image_ref (texture->data);
}

WgTexture *
wg_texture_new_for_image (WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("", nothing, NULL);
  WgTexture *texture = wg_texture_new (source, NULL, "RGBA");

  texture->width = image->width;
  texture->height = image->height;
  texture->mips[texture->n_mips++] = (WgMip){ image->width, image->height, .block_side = 1 };
  texture->masked = TRUE;
  texture->decode = ref_held_image;
  texture->data = wg_image_ref (image);
  texture->free_data = (GDestroyNotify) wg_image_unref;
  return texture;
}

WgTexture *
wg_texture_ref (WgTexture *texture)
{
  g_return_val_if_fail (texture != NULL, NULL);

  return g_atomic_rc_box_acquire (texture);
}

static void
palette_free (WgPalette *palette)
{
  g_clear_pointer (&palette->data.source, wg_source_unref);
  g_free (palette->name);
  g_free (palette);
}

static void
texture_clear (gpointer data)
{
  WgTexture *texture = data;

  if (texture->free_data != NULL)
    texture->free_data (texture->data);
  g_clear_pointer (&texture->palette, palette_free);
  g_clear_error (&texture->palette_error);
  g_clear_pointer (&texture->compressed, wg_texture_unref);
  g_clear_error (&texture->compressed_error);
  g_clear_pointer (&texture->packaged, wg_texture_unref);
  g_free (texture->cache_key);
  g_free (texture->name);
  wg_source_unref (texture->source);
}

void
wg_texture_unref (WgTexture *texture)
{
  g_return_if_fail (texture != NULL);

  g_atomic_rc_box_release_full (texture, texture_clear);
}

void
wg_texture_set_palette (WgTexture *texture,
                        const char *name,
                        const WgColour *colours,
                        int n_colours,
                        const WgLocation *data,
                        gboolean use_alpha)
{
  WgPalette *palette = g_new0 (WgPalette, 1);

  palette->name = g_strdup (name);
  palette->n_colours = n_colours;
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    {
      palette->stored[i] = i < n_colours ? colours[i] : WG_MISSING_COLOUR;
      palette->shown[i] = palette->stored[i] | (use_alpha ? 0 : WG_OPAQUE);
    }
  if (data != NULL && n_colours > 0)
    {
      palette->data = (WgLocation){ wg_source_ref (data->source), data->offset, data->size };
      palette->entry_bytes = data->size / n_colours;
    }
  g_clear_pointer (&texture->palette, palette_free);
  texture->palette = palette;
}

gboolean
wg_texture_read_palette (WgTexture *texture,
                         const char *name,
                         const WgLocation *data,
                         GError **error)
{
  guint8 bytes[WG_PALETTE_SIZE][3];
  WgColour colours[WG_PALETTE_SIZE];

  g_return_val_if_fail (texture != NULL && data != NULL && data->size <= sizeof bytes, FALSE);

  if (!wg_source_read (data->source, data->offset, data->size, bytes, error))
    return FALSE;
  for (gsize i = 0; i < data->size / 3; i++)
    colours[i] = WG_RGB (bytes[i][0], bytes[i][1], bytes[i][2]);
  wg_texture_set_palette (texture, name, colours, data->size / 3, data, FALSE);
  return TRUE;
}

void
wg_texture_need_palette (WgTexture *texture, WgGamePalette which)
{
  g_return_if_fail (texture != NULL && texture->palette_error == NULL);

  texture->game_palette = which;
  wg_fail (&texture->palette_error, WG_ERROR_MISSING,
           _ ("The game keeps this picture’s palette in another file."));
}

void
wg_texture_add_indexed_mip (WgTexture *texture, int width, int height, const WgLocation *data)
{
  g_return_if_fail (texture != NULL);

  texture->mips[texture->n_mips++] = (WgMip){ width, height, *data, 1, 1, width };
}

static WgImage *
read_indices (const WgTexture *texture, int level, GError **error)
{
  const WgMip *mip = &texture->mips[level];
  g_autoptr (WgImage) image = wg_image_new_indexed (
      mip->width, mip->height, texture->palette != NULL ? texture->palette->shown : NULL);

  if (!wg_source_read (mip->data.source, mip->data.offset, wg_image_count_texels (image),
                       image->indices, error))
    return NULL;
  return g_steal_pointer (&image);
}

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  WgDecodeFunc func = texture->decode ?: read_indices;

  if (texture->cache_key == NULL)
    return func (texture, mip, error);

  g_autofree char *key = g_strdup_printf ("%" PRIu64 " %s %d", wg_source_get_id (texture->source),
                                          texture->cache_key, mip);
  WgImage *image = wg_image_cache_lookup (key);
  if (image == NULL && (image = func (texture, mip, error)) != NULL)
    wg_image_cache_insert (key, image);
  return image;
}

static void
check_indices (const WgTexture *texture, int mip, const WgImage *image, WgProblems *problems)
{
  gsize n_texels = wg_image_count_texels (image), count = 0, first = 0;

  for (gsize i = n_texels; i-- > 0;)
    if (image->indices[i] >= texture->palette->n_colours)
      {
        first = i;
        count++;
      }
  if (count == 0)
    return;

  WgLocation byte =
      wg_texture_locate_texel (texture, mip, first % image->width, first / image->width);
  wg_problems_add (problems, WG_SEVERITY_PROBLEM, wg_source_get_path (texture->source),
                   texture->name, byte.source != NULL ? (gint64) byte.offset : WG_NO_OFFSET,
                   _ ("Mip %d uses index %u, but the palette has only %d colours. Texels beyond it "
                      "(%zu) are shown in magenta."),
                   mip, image->indices[first], texture->palette->n_colours, count);
}

WgImage *
wg_texture_load_image (const WgTexture *texture, int mip, WgProblems *problems, GError **error)
{
  if (mip < 0 || mip >= texture->n_mips)
    {
      wg_fail (error, WG_ERROR_USAGE,
               ngettext ("There is no mip %d: the picture has %d mip, counted from 0.",
                         "There is no mip %d: the picture has %d mips, counted from 0.",
                         texture->n_mips),
               mip, texture->n_mips);
      return NULL;
    }

  WgImage *image = decode (texture, mip, error);
  if (image != NULL && image->indices != NULL && texture->palette != NULL &&
      texture->palette->n_colours < WG_PALETTE_SIZE)
    check_indices (texture, mip, image, problems);
  return image;
}

WgImage *
wg_texture_load_thumbnail (const WgTexture *texture, int max_side, GError **error)
{
  int mip = 0;

  while (mip + 1 < texture->n_mips &&
         MAX (texture->mips[mip + 1].width, texture->mips[mip + 1].height) >= 2 * max_side)
    mip++;

  g_autoptr (WgImage) image = wg_texture_load_image (texture, mip, NULL, error);
  if (image == NULL)
    return NULL;

  g_autoptr (WgImage) masked = wg_texture_apply_mask (texture, image, texture->masked);
  return wg_image_shrink (masked, max_side);
}

WgImage *
wg_texture_apply_mask (const WgTexture *texture, WgImage *image, gboolean mask)
{
  if (mask || (image->indices != NULL && texture->mask_index != WG_NO_INDEX))
    return wg_image_mask (image, mask ? texture->mask_index : WG_NO_INDEX);
  return wg_image_make_opaque (image);
}

WgLocation
wg_texture_locate_texel (const WgTexture *texture, int level, int x, int y)
{
  const WgMip *mip = &texture->mips[level];

  if (mip->block_bytes == 0)
    return (WgLocation){ NULL };
  if (mip->is_bottom_up)
    y = mip->height - 1 - y;
  return (WgLocation){ mip->data.source,
                       mip->data.offset + y / mip->block_side * mip->row_bytes +
                           (guint64) (x / mip->block_side) * mip->block_bytes,
                       mip->block_bytes };
}

WgLocation
wg_texture_locate_entry (const WgTexture *texture, int index)
{
  const WgPalette *palette = texture->palette;

  if (palette == NULL || index < 0 || index >= palette->n_colours)
    return (WgLocation){ NULL };
  return (WgLocation){ palette->data.source,
                       palette->data.offset + (guint64) index * palette->entry_bytes,
                       palette->entry_bytes };
}

gboolean
wg_texture_find_texel (const WgTexture *texture, const WgLocation *byte, int *level, int *x, int *y)
{
  g_return_val_if_fail (texture != NULL, FALSE);

  for (int i = 0; i < texture->n_mips; i++)
    {
      const WgMip *mip = &texture->mips[i];
      guint64 at = byte->offset - mip->data.offset;

      if (mip->block_bytes == 0 || !wg_location_contains (&mip->data, byte->source, byte->offset))
        continue;
      *level = i;
      *x = at % mip->row_bytes / mip->block_bytes * mip->block_side;
      *y = at / mip->row_bytes * mip->block_side;
      if (mip->is_bottom_up)
        *y = mip->height - 1 - *y;
      return *x < mip->width && *y < mip->height;
    }
  return FALSE;
}

int
wg_texture_find_entry (const WgTexture *texture, const WgLocation *byte)
{
  g_return_val_if_fail (texture != NULL, 0);

  const WgPalette *palette = texture->palette;

  if (palette == NULL || !wg_location_contains (&palette->data, byte->source, byte->offset))
    return WG_NO_INDEX;
  return (byte->offset - palette->data.offset) / palette->entry_bytes;
}
