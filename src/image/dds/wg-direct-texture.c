#include "image/dds/wg-direct-texture.h"

#include <inttypes.h>

/* Stored bytes are read in bands that stay in the processor's cache. */
#define BAND_BYTES (WG_MIB / 4)

gboolean
wg_direct_texture_read_rows (
    const WgTexture *texture, int level, int top, int height, WgColour *out, GError **error)
{
  g_return_val_if_fail (texture != NULL, FALSE);

  const WgMip *mip = &texture->mips[level];
  int band = CLAMP ((int) (BAND_BYTES / mip->row_bytes) * mip->block_side, mip->block_side,
                    MAX (height, mip->block_side));
  g_autofree guint8 *data = g_malloc (wg_pixels_count_rows (texture->data, band) * mip->row_bytes);

  for (int done = 0; done < height; done += band)
    {
      int rows = MIN (band, height - done);

      if (!wg_source_read (
              mip->data.source, mip->data.offset + (top + done) / mip->block_side * mip->row_bytes,
              wg_pixels_count_rows (texture->data, rows) * mip->row_bytes, data, error))
        return FALSE;
      wg_pixels_decode (texture->data, data, mip->row_bytes, mip->width, rows,
                        out + (gsize) done * mip->width);
    }
  return TRUE;
}

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  g_autoptr (WgImage) image =
      wg_image_new_rgba (texture->mips[mip].width, texture->mips[mip].height);

  return wg_direct_texture_read_rows (texture, mip, 0, image->height, image->colours, error)
             ? g_steal_pointer (&image)
             : NULL;
}

gboolean
wg_texture_is_direct (const WgTexture *texture)
{
  g_return_val_if_fail (texture != NULL, FALSE);

  return texture->decode == decode;
}

WgTexture *
wg_direct_texture_new (WgSource *source,
                       const char *name,
                       const char *format_name,
                       const WgPixelFormat *pixels)
{
  WgTexture *texture = wg_texture_new (source, name, format_name);

  texture->decode = decode;
  texture->data = g_memdup2 (pixels, sizeof *pixels);
  texture->free_data = g_free;
  return texture;
}

void
wg_direct_texture_add_mip (
    WgTexture *texture, int width, int height, guint64 row_bytes, const WgLocation *data)
{
  g_return_if_fail (texture != NULL);

  if (texture->n_mips == 0)
    texture->cache_key = g_strdup_printf ("%s at %" PRIu64, texture->format, data->offset);
  texture->mips[texture->n_mips++] = (WgMip){ width,
                                              height,
                                              *data,
                                              wg_pixels_get_block_side (texture->data),
                                              wg_pixels_get_block_bytes (texture->data),
                                              row_bytes };
}

WgTexture *
wg_dds_texture_open (WgSource *source, WgDds *dds, WgProblems *warnings, GError **error)
{
  WgFileHead head;
  WgDds unused;

  dds = dds ?: &unused;
  if (!wg_file_head_read (&head, source, error))
    return NULL;
  if (!wg_dds_recognise (&head))
    {
      wg_sniff_explain (&head, wg_source_get_path (source), error);
      return NULL;
    }
  if (!wg_dds_read (dds, source, NULL, warnings, error))
    return NULL;

  WgTexture *texture = wg_direct_texture_new (source, NULL, dds->format_name, &dds->pixels);
  texture->width = dds->levels[0].width;
  texture->height = dds->levels[0].height;
  texture->masked = TRUE;
  for (const WgDdsLevel *level = dds->levels; level < dds->levels + dds->n_levels; level++)
    wg_direct_texture_add_mip (texture, level->width, level->height, level->row_bytes,
                               &level->data);
  return texture;
}
