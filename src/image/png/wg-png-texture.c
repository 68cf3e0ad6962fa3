#include "image/png/wg-png-texture.h"

#include "image/png/wg-png.h"

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  return wg_png_decode (texture->data, error);
}

WgTexture *
wg_png_texture_open (WgSource *source, WgProblems *warnings, GError **error)
{
  WgPng *png = wg_png_read (source, NULL, warnings, error);

  if (png == NULL)
    return NULL;

  WgTexture *texture = wg_texture_new (source, NULL, wg_png_get_colour_name (png));
  texture->width = png->width;
  texture->height = png->height;
  texture->mips[texture->n_mips++] = (WgMip){ png->width, png->height };
  texture->masked = TRUE;
  texture->decode = decode;
  texture->cache_key = g_strdup ("png");
  texture->data = png;
  texture->free_data = (GDestroyNotify) wg_png_free;
  if (png->colour_type == WG_PNG_INDEXED)
    wg_texture_set_palette (texture, "PLTE", png->palette, png->n_colours, &png->palette_data,
                            TRUE);
  return texture;
}
