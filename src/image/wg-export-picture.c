#include "image/wg-export-picture.h"

#include "image/dds/wg-dds-encode.h"
#include "image/png/wg-png.h"
#include "image/wg-bleed.h"
#include "image/wg-mipmaps.h"

#include <glib/gi18n.h>

const char *
wg_export_format_get_extension (WgExportFormat format)
{
  static const char *const extensions[] = { "png", "rgba", "raw", "dds" };

  return extensions[format];
}

static GBytes *
wrap_pixels (WgImage *image, const void *pixels, gsize texel_bytes)
{
  return g_bytes_new_with_free_func (pixels, wg_image_count_texels (image) * texel_bytes,
                                     (GDestroyNotify) wg_image_unref, wg_image_ref (image));
}

const WgTexture *
wg_export_choose_texture (const WgTexture *texture, const WgExportOptions *options, GError **error)
{
  g_return_val_if_fail (texture != NULL, NULL);

  const WgTexture *packaged = texture->packaged ?: texture;

  if (!options->compressed)
    return options->packaged ? packaged : texture;
  if (packaged->compressed_error != NULL)
    g_propagate_error (error, g_error_copy (packaged->compressed_error));
  else if (packaged->compressed == NULL)
    wg_fail (error, WG_ERROR_NO_PIXELS, _ ("The texture has no compressed mips (CompMips)."));
  return packaged->compressed;
}

/* The mask says what is filled even where it is then left out, for upscalers that take no alpha. */
static WgImage *
apply_options (const WgTexture *texture, WgImage *image, const WgExportOptions *options)
{
  gboolean is_masked = texture->masked || options->drawn_masked;
  gboolean mask = options->mask == WG_MASK_AUTO ? is_masked : options->mask == WG_MASK_ON;

  if (!options->bleed && options->format != WG_EXPORT_DDS)
    return wg_texture_apply_mask (texture, image, mask);

  g_autoptr (WgImage) masked = wg_texture_apply_mask (texture, image, mask || is_masked);
  g_autoptr (WgImage) bled = wg_bleed (masked);
  return mask || !is_masked ? wg_image_ref (bled) : wg_image_make_opaque (bled);
}

static GBytes *
encode_dds (WgImage *image, WgCodec codec)
{
  g_autoptr (GPtrArray) levels = wg_mipmaps_generate (image, TRUE);

  return wg_dds_encode (levels, codec != WG_CODEC_PLAIN ? codec : wg_dds_choose_codec (image));
}

GBytes *
wg_export_picture (const WgTexture *texture,
                   const WgExportOptions *options,
                   WgProblems *problems,
                   GError **error)
{
  texture = wg_export_choose_texture (texture, options, error);

  g_autoptr (WgImage) image =
      texture != NULL ? wg_texture_load_image (texture, options->mip, problems, error) : NULL;
  if (image == NULL)
    return NULL;
  if (options->format == WG_EXPORT_INDICES)
    {
      if (image->indices != NULL)
        return wrap_pixels (image, image->indices, 1);
      wg_fail (error, WG_ERROR_USAGE,
               _ ("The picture has no palette, so it has no indices. Export it as png or rgba."));
      return NULL;
    }
  /* Greys would pass for the texture's real colours. */
  if (texture->palette_error != NULL)
    {
      g_propagate_error (error, g_error_copy (texture->palette_error));
      return NULL;
    }

  g_autoptr (WgImage) masked = apply_options (texture, image, options);
  if (options->format == WG_EXPORT_DDS)
    return encode_dds (masked, options->codec);
  if (options->format == WG_EXPORT_PNG && !options->true_colour)
    return wg_png_encode (masked);

  g_autoptr (WgImage) rgba = wg_image_to_rgba (masked);
  return options->format == WG_EXPORT_PNG ? wg_png_encode (rgba)
                                          : wrap_pixels (rgba, rgba->colours, sizeof (WgColour));
}
