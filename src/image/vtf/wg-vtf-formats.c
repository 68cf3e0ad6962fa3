#include "image/vtf/wg-vtf-formats.h"

#include "image/dds/wg-direct-texture.h"
#include "image/wg-byte-texture.h"

struct _WgVtfTexels
{
  int number;
  const char *name;
  /* One of these three says how to decode it. */
  WgPixelFormat pixels;
  const char *deep; /* the name of a WgByteFormat */
  const WgByteFormat *keyed;
};

static WgColour
key_out_blue (WgColour colour)
{
  return colour == WG_RGB (0, 0, 255) ? 0 : colour;
}

static WgColour
decode_keyed_rgb (const guint8 *bytes)
{
  return key_out_blue (WG_RGB (bytes[0], bytes[1], bytes[2]));
}

static WgColour
decode_keyed_bgr (const guint8 *bytes)
{
  return key_out_blue (WG_RGB (bytes[2], bytes[1], bytes[0]));
}

static const WgByteFormat keyed_rgb = { "RGB8", 3, decode_keyed_rgb },
                          keyed_bgr = { "BGR8", 3, decode_keyed_bgr };

/* clang-format off */
#define PLAIN(bytes, ...) { WG_CODEC_PLAIN, bytes, { __VA_ARGS__ } }

static const WgVtfTexels formats[] = {
  { 0, "RGBA8888", PLAIN (4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000) },
  { 1, "ABGR8888", PLAIN (4, 0xFF000000, 0xFF0000, 0xFF00, 0xFF) },
  { 2, "RGB888", PLAIN (3, 0xFF, 0xFF00, 0xFF0000) },
  { 3, "BGR888", PLAIN (3, 0xFF0000, 0xFF00, 0xFF) },
  { 4, "RGB565", PLAIN (2, 0x1F, 0x7E0, 0xF800) },
  { 5, "I8", PLAIN (1, 0xFF, 0xFF, 0xFF) },
  { 6, "IA88", PLAIN (2, 0xFF, 0xFF, 0xFF, 0xFF00) },
  { 8, "A8", PLAIN (1, 0, 0, 0, 0xFF) },
  { 9, "RGB888_BLUESCREEN", .keyed = &keyed_rgb },
  { 10, "BGR888_BLUESCREEN", .keyed = &keyed_bgr },
  /* Real files have green, blue, alpha and red, in spite of the name. */
  { 11, "ARGB8888", PLAIN (4, 0xFF000000, 0xFF, 0xFF00, 0xFF0000) },
  { 12, "BGRA8888", PLAIN (4, 0xFF0000, 0xFF00, 0xFF, 0xFF000000) },
  { 13, "DXT1", { WG_CODEC_BC1 } },
  { 14, "DXT3", { WG_CODEC_BC2 } },
  { 15, "DXT5", { WG_CODEC_BC3 } },
  { 16, "BGRX8888", PLAIN (4, 0xFF0000, 0xFF00, 0xFF) },
  { 17, "BGR565", PLAIN (2, 0xF800, 0x7E0, 0x1F) },
  { 18, "BGRX5551", PLAIN (2, 0x7C00, 0x3E0, 0x1F) },
  { 19, "BGRA4444", PLAIN (2, 0xF00, 0xF0, 0xF, 0xF000) },
  { 20, "DXT1_ONEBITALPHA", { WG_CODEC_BC1 } },
  { 21, "BGRA5551", PLAIN (2, 0x7C00, 0x3E0, 0x1F, 0x8000) },
  { 22, "UV88", PLAIN (2, 0xFF, 0xFF00) },
  { 23, "UVWQ8888", PLAIN (4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000) },
  { 24, "RGBA16161616F", .deep = "RGBA16F" },
  { 25, "RGBA16161616", .deep = "RGBA16" },
  { 26, "UVLX8888", PLAIN (4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000) },
  { 27, "R32F", .deep = "R32F" },
  { 28, "RGB323232F", .deep = "RGB32F" },
  { 29, "RGBA32323232F", .deep = "RGBA32F" },
  /* From here the engine's branches differ, and a number with two meanings is left out. */
  { 34, "ATI2N", { WG_CODEC_BC5 } },
  { 35, "ATI1N", { WG_CODEC_BC4 } },
  { 67, "BC7", { WG_CODEC_BC7 } },
  { 70, "BC7", { WG_CODEC_BC7 } },
};
/* clang-format on */

const WgVtfTexels *
wg_vtf_texels_find (int number)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].number == number)
      return &formats[i];
  return NULL;
}

const char *
wg_vtf_texels_get_name (const WgVtfTexels *texels)
{
  g_return_val_if_fail (texels != NULL, NULL);

  return texels->name;
}

gboolean
wg_vtf_texels_are_deep (const WgVtfTexels *texels)
{
  g_return_val_if_fail (texels != NULL, FALSE);

  return texels->deep != NULL;
}

static const WgByteFormat *
get_byte_format (const WgVtfTexels *texels)
{
  return texels->deep != NULL ? wg_byte_format_find (texels->deep) : texels->keyed;
}

guint64
wg_vtf_texels_count_bytes (const WgVtfTexels *texels, int width, int height)
{
  g_return_val_if_fail (texels != NULL, 0);

  const WgByteFormat *format = get_byte_format (texels);

  return format != NULL ? (guint64) width * height * format->bytes
                        : wg_pixels_count_row_bytes (&texels->pixels, width) *
                              wg_pixels_count_rows (&texels->pixels, height);
}

WgTexture *
wg_vtf_texels_new_texture (const WgVtfTexels *texels, WgSource *source, const char *name)
{
  g_return_val_if_fail (texels != NULL && source != NULL, NULL);

  const WgByteFormat *format = get_byte_format (texels);
  WgTexture *texture = format != NULL
                           ? wg_byte_texture_new (source, name, format)
                           : wg_direct_texture_new (source, name, texels->name, &texels->pixels);

  texture->format = texels->name;
  texture->masked = TRUE;
  return texture;
}

void
wg_vtf_texels_add_mip (
    const WgVtfTexels *texels, WgTexture *texture, int width, int height, const WgLocation *data)
{
  g_return_if_fail (texels != NULL && texture != NULL);

  if (get_byte_format (texels) != NULL)
    wg_byte_texture_add_mip (texture, width, height, data);
  else
    wg_direct_texture_add_mip (texture, width, height,
                               wg_pixels_count_row_bytes (&texels->pixels, width), data);
}
