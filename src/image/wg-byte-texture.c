#include "image/wg-byte-texture.h"

#include "base/table/wg-record-layout.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

static guint
to_byte (float value)
{
  return value > 0 ? (guint) (MIN (value, 1) * 255 + 0.5F) : 0;
}

static guint
half_to_byte (const guint8 *bytes)
{
  return to_byte (wg_float_from_half (bytes[0] | bytes[1] << 8));
}

static WgColour
decode_grey8 (const guint8 *bytes)
{
  return WG_RGB (bytes[0], bytes[0], bytes[0]);
}

static WgColour
decode_grey16 (const guint8 *bytes)
{
  return decode_grey8 (bytes + 1);
}

static WgColour
decode_rg8 (const guint8 *bytes)
{
  return WG_RGB (bytes[0], bytes[1], 0);
}

static WgColour
decode_rgb8 (const guint8 *bytes)
{
  return WG_RGB (bytes[0], bytes[1], bytes[2]);
}

static WgColour
decode_bgr8 (const guint8 *bytes)
{
  return WG_RGB (bytes[2], bytes[1], bytes[0]);
}

static WgColour
decode_rgba8 (const guint8 *bytes)
{
  return WG_RGBA (bytes[0], bytes[1], bytes[2], bytes[3]);
}

static WgColour
decode_bgra8 (const guint8 *bytes)
{
  return WG_RGBA (bytes[2], bytes[1], bytes[0], bytes[3]);
}

static WgColour
decode_rgb565 (const guint8 *bytes)
{
  guint word = bytes[0] | bytes[1] << 8;

  return WG_RGB ((word >> 11) * 255 / 31, (word >> 5 & 63) * 255 / 63, (word & 31) * 255 / 31);
}

/* Source's lighting: three mantissas and a signed exponent. */
static WgColour
decode_rgbe8 (const guint8 *bytes)
{
  float scale = ldexpf (1.0F / 255, (gint8) bytes[3]);

  return WG_RGB (to_byte (bytes[0] * scale), to_byte (bytes[1] * scale),
                 to_byte (bytes[2] * scale));
}

static WgColour
decode_float (const guint8 *bytes)
{
  float value;

  memcpy (&value, bytes, sizeof value);
  return decode_grey8 (&(guint8){ to_byte (value) });
}

static WgColour
decode_halves (const guint8 *bytes)
{
  return WG_RGBA (half_to_byte (bytes), half_to_byte (bytes + 2), half_to_byte (bytes + 4),
                  half_to_byte (bytes + 6));
}

static WgColour
decode_rgba16 (const guint8 *bytes)
{
  return WG_RGBA (bytes[1], bytes[3], bytes[5], bytes[7]);
}

static WgColour
decode_three_floats (const guint8 *bytes)
{
  return WG_RGB (WG_RED (decode_float (bytes)), WG_RED (decode_float (bytes + 4)),
                 WG_RED (decode_float (bytes + 8)));
}

static WgColour
decode_four_floats (const guint8 *bytes)
{
  return (decode_three_floats (bytes) & ~WG_OPAQUE) | WG_RED (decode_float (bytes + 12)) << 24;
}

const WgByteFormat wg_byte_formats[] = {
  { "RGBA8", 4, decode_rgba8 },
  { "BGRA8", 4, decode_bgra8 },
  { "RGB8", 3, decode_rgb8 },
  { "BGR8", 3, decode_bgr8 },
  { "RG8", 2, decode_rg8 },
  { "R8", 1, decode_grey8 },
  { "R16", 2, decode_grey16 },
  { "RGB565", 2, decode_rgb565 },
  { "RGBE8", 4, decode_rgbe8 },
  { "R32F", 4, decode_float },
  { "RGBA16F", 8, decode_halves },
  { "RGBA16", 8, decode_rgba16 },
  { "RGB32F", 12, decode_three_floats },
  { "RGBA32F", 16, decode_four_floats },
  { NULL },
};

const WgByteFormat *
wg_byte_format_find (const char *name)
{
  for (const WgByteFormat *format = wg_byte_formats; format->name != NULL; format++)
    if (wg_text_case_equal (format->name, name))
      return format;
  return NULL;
}

static WgImage *
decode_bytes (const WgTexture *texture, int mip, GError **error)
{
  const WgByteFormat *format = texture->data;
  g_autoptr (GBytes) stored = wg_location_read (&texture->mips[mip].data, error);

  if (stored == NULL)
    return NULL;

  const guint8 *bytes = g_bytes_get_data (stored, NULL);
  WgImage *image = wg_image_new_rgba (texture->mips[mip].width, texture->mips[mip].height);
  for (gsize i = 0, count = wg_image_count_texels (image); i < count; i++)
    image->colours[i] = format->decode (bytes + i * format->bytes);
  return image;
}

WgTexture *
wg_byte_texture_new (WgSource *source, const char *name, const WgByteFormat *format)
{
  g_return_val_if_fail (source != NULL && format != NULL, NULL);

  WgTexture *texture = wg_texture_new (source, name, format->name);

  texture->masked = TRUE;
  texture->decode = decode_bytes;
  texture->data = (gpointer) format;
  return texture;
}

void
wg_byte_texture_add_mip (WgTexture *texture, int width, int height, const WgLocation *data)
{
  g_return_if_fail (texture != NULL && texture->decode == decode_bytes && data != NULL);

  int bytes = ((const WgByteFormat *) texture->data)->bytes;

  texture->mips[texture->n_mips++] =
      (WgMip){ width, height, *data, 1, bytes, (guint64) width * bytes };
}

WgTexture *
wg_byte_texture_open (const WgLocation *data,
                      const char *name,
                      const WgByteFormat *format,
                      int width,
                      gint64 max_texels,
                      GError **error)
{
  guint64 row_bytes = (guint64) width * format->bytes;

  if (width < 1 || width > WG_MAX_IMAGE_SIDE)
    {
      wg_fail (error, WG_ERROR_USAGE, _ ("The width must be from 1 to %d."), WG_MAX_IMAGE_SIDE);
      return NULL;
    }
  if (data->size < row_bytes)
    {
      wg_fail (error, WG_ERROR_NO_PIXELS,
               _ ("These %" PRIu64 " bytes do not fill one row of %d texels of %s."), data->size,
               width, format->name);
      return NULL;
    }

  WgTexture *texture = wg_byte_texture_new (data->source, name, format);
  texture->width = width;
  texture->height =
      MIN (data->size / row_bytes, (guint64) MIN (WG_MAX_IMAGE_SIDE, max_texels / width));
  wg_byte_texture_add_mip (
      texture, width, texture->height,
      &(WgLocation){ data->source, data->offset, texture->height * row_bytes });
  return texture;
}
