#include "image/tga/wg-tga.h"

#include "base/wg-reader.h"
#include "image/dds/wg-pixels.h"

#include <glib/gi18n.h>

#define FOOTER_BYTES 26
#define SIGNATURE "TRUEVISION-XFILE."
#define RUN_BIT 0x80
#define LONGEST_RUN 128

enum
{
  TYPE_INDEXED = 1,
  TYPE_COLOUR = 2,
  TYPE_GREY = 3,
  TYPE_RUNS = 8,
};

enum
{
  ALPHA_BITS = 0x0F,
  FROM_RIGHT = 0x10,
  FROM_TOP = 0x20,
};

/* The offsets that errors blame. */
enum
{
  AT_TYPE = 2,
  AT_MAP = 3,
  AT_WIDTH = 12,
};

typedef struct
{
  int type; /* without TYPE_RUNS */
  int bits;
  const char *name;
  WgPixelFormat pixels;
} Layout;

/* The 32-bit ones have alpha whatever the header says, as they do in the games. */
static const Layout layouts[] = {
  { TYPE_INDEXED, 8, "P8", { WG_CODEC_PLAIN, 1 } },
  { TYPE_COLOUR, 15, "BGRX5551", { WG_CODEC_PLAIN, 2, { 0x7C00, 0x3E0, 0x1F } } },
  { TYPE_COLOUR, 16, "BGRA5551", { WG_CODEC_PLAIN, 2, { 0x7C00, 0x3E0, 0x1F, 0x8000 } } },
  { TYPE_COLOUR, 24, "BGR8", { WG_CODEC_PLAIN, 3, { 0xFF0000, 0xFF00, 0xFF } } },
  { TYPE_COLOUR, 32, "BGRA8", { WG_CODEC_PLAIN, 4, { 0xFF0000, 0xFF00, 0xFF, 0xFF000000 } } },
  { TYPE_GREY, 8, "I8", { WG_CODEC_PLAIN, 1, { 0xFF, 0xFF, 0xFF } } },
  { TYPE_GREY, 16, "IA8", { WG_CODEC_PLAIN, 2, { 0xFF, 0xFF, 0xFF, 0xFF00 } } },
};

typedef struct
{
  guint type;
  int width;
  int height;
  guint descriptor;
  const Layout *layout;
  const Layout *map_layout;
  guint first_colour;
  guint n_colours;
  WgLocation map;
  WgLocation data;
} Tga;

static const Layout *
find_layout (int type, int bits, guint descriptor)
{
  /* Writers leave the top bit of 16 in any state, unless they say that it is alpha. */
  if (type == TYPE_COLOUR && bits == 16 && (descriptor & ALPHA_BITS) == 0)
    bits = 15;
  for (const Layout *layout = layouts; layout < layouts + G_N_ELEMENTS (layouts); layout++)
    if (layout->type == type && layout->bits == bits)
      return layout;
  return NULL;
}

static void
read_header (WgReader *reader, Tga *tga)
{
  wg_reader_begin (reader, "Header", "struct");
  guint id_bytes = wg_read_u8 (reader, "IdLength"), has_map = wg_read_u8 (reader, "ColourMapType");
  tga->type = wg_read_u8 (reader, "ImageType");
  WgField *type = wg_reader_last (reader);
  tga->first_colour = wg_read_u16 (reader, "FirstColour");
  tga->n_colours = wg_read_u16 (reader, "Colours");
  guint map_bits = wg_read_u8 (reader, "BitsPerColour");
  wg_read_u16 (reader, "OriginX");
  wg_read_u16 (reader, "OriginY");
  tga->width = wg_read_u16 (reader, "Width");
  tga->height = wg_read_u16 (reader, "Height");
  guint bits = wg_read_u8 (reader, "BitsPerTexel");
  tga->descriptor = wg_read_u8 (reader, "Descriptor");
  wg_field_set_note (wg_reader_last (reader), "%s",
                     (tga->descriptor & FROM_TOP) != 0 ? _ ("top row first")
                                                       : _ ("bottom row first"));
  wg_reader_end (reader);

  tga->layout = find_layout (tga->type & ~TYPE_RUNS, bits, tga->descriptor);
  tga->map_layout = find_layout (TYPE_COLOUR, map_bits, tga->descriptor);
  if (tga->layout == NULL || has_map > 1)
    {
      wg_reader_fail_at (reader, WG_ERROR_DAMAGED, AT_TYPE,
                         _ ("Waterglass does not read a TGA of type %u with %u bits a texel. "
                            "Save it again from an image editor, with 24 or 32 bits."),
                         tga->type, bits);
      return;
    }
  wg_field_set_note (type, (tga->type & TYPE_RUNS) != 0 ? "%s, RLE" : "%s", tga->layout->name);
  if (tga->layout->type == TYPE_INDEXED &&
      (!has_map || tga->map_layout == NULL || tga->n_colours == 0 ||
       tga->first_colour + tga->n_colours > WG_PALETTE_SIZE))
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, AT_MAP,
                       _ ("The TGA has indices, but no palette that they could use. Save it again "
                          "from an image editor."));
  if (id_bytes > 0)
    g_free (wg_read_chars (reader, "Id", id_bytes));
  if (has_map)
    tga->map = wg_read_span (reader, "Palette", (guint64) tga->n_colours * ((map_bits + 7) / 8));
}

/* A packet may go on from one row into the next, so what is left of one is kept. */
typedef struct
{
  const guint8 *at;
  const guint8 *end;
  gsize count;
  gboolean is_run;
} Packets;

static gboolean
unpack (Packets *packets, guint8 *out, gsize n_texels, gsize texel_bytes)
{
  while (n_texels > 0)
    {
      if (packets->count == 0 && packets->at < packets->end)
        {
          packets->is_run = (*packets->at & RUN_BIT) != 0;
          packets->count = (*packets->at++ & ~RUN_BIT) + 1;
        }

      gsize count = MIN (packets->count, n_texels);
      gsize stored = (packets->is_run ? 1 : count) * texel_bytes;
      if (count == 0 || stored > (gsize) (packets->end - packets->at))
        return FALSE;
      for (gsize done = 0; done < count * texel_bytes; done += stored)
        memcpy (out + done, packets->at, stored);
      out += count * texel_bytes;
      n_texels -= count;
      packets->count -= count;
      packets->at += !packets->is_run || packets->count == 0 ? stored : 0;
    }
  return TRUE;
}

static void
mirror (guint8 *row, int width, int texel_bytes)
{
  guint8 held[4];

  for (guint8 *left = row, *right = row + (gsize) (width - 1) * texel_bytes; left < right;
       left += texel_bytes, right -= texel_bytes)
    {
      memcpy (held, left, texel_bytes);
      memcpy (left, right, texel_bytes);
      memcpy (right, held, texel_bytes);
    }
}

/* Writes the stored texels to `out`, from the top left. */
static gboolean
read_rows (const Tga *tga, guint8 *out, GError **error)
{
  g_autoptr (GBytes) data = wg_location_read (&tga->data, error);
  int texel_bytes = tga->layout->pixels.texel_bytes;

  if (data == NULL)
    return FALSE;

  const guint8 *start = g_bytes_get_data (data, NULL);
  Packets packets = { start, start + tga->data.size, (tga->type & TYPE_RUNS) != 0 ? 0 : G_MAXSIZE };
  for (int i = 0; i < tga->height; i++)
    {
      int y = (tga->descriptor & FROM_TOP) != 0 ? i : tga->height - 1 - i;
      guint8 *row = out + (gsize) y * tga->width * texel_bytes;

      if (!unpack (&packets, row, tga->width, texel_bytes))
        return wg_picture_fail_short (&tga->data, i, tga->height, error);
      if ((tga->descriptor & FROM_RIGHT) != 0)
        mirror (row, tga->width, texel_bytes);
    }
  return TRUE;
}

/* Some writers pad texels with a zero byte, and say that they have no alpha. */
static void
drop_unused_alpha (const Tga *tga, WgColour *colours, gsize count)
{
  WgColour all = 0;

  for (gsize i = 0; i < count; i++)
    all |= colours[i];
  for (gsize i = 0; WG_ALPHA (all) == 0 && (tga->descriptor & ALPHA_BITS) == 0 && i < count; i++)
    colours[i] |= WG_OPAQUE;
}

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  const Tga *tga = texture->data;
  g_autoptr (WgImage) image =
      texture->palette != NULL
          ? wg_image_new_indexed (tga->width, tga->height, texture->palette->shown)
          : wg_image_new_rgba (tga->width, tga->height);

  if (image->indices != NULL)
    return read_rows (tga, image->indices, error) ? g_steal_pointer (&image) : NULL;

  /* The stored texels are put at the end of the image, and widened from its start. */
  gsize count = wg_image_count_texels (image), texel_bytes = tga->layout->pixels.texel_bytes;
  guint8 *stored = (guint8 *) (image->colours + count) - count * texel_bytes;
  if (!read_rows (tga, stored, error))
    return NULL;
  wg_pixels_decode (&tga->layout->pixels, stored, tga->width * texel_bytes, tga->width, tga->height,
                    image->colours);
  drop_unused_alpha (tga, image->colours, count);
  return g_steal_pointer (&image);
}

static gboolean
read_palette (WgTexture *texture, const Tga *tga, GError **error)
{
  g_autoptr (GBytes) data = wg_location_read (&tga->map, error);
  WgColour colours[WG_PALETTE_SIZE];

  if (data == NULL)
    return FALSE;
  for (guint i = 0; i < tga->first_colour; i++)
    colours[i] = WG_MISSING_COLOUR;
  wg_pixels_decode (&tga->map_layout->pixels, g_bytes_get_data (data, NULL), tga->map.size,
                    tga->n_colours, 1, colours + tga->first_colour);
  drop_unused_alpha (tga, colours + tga->first_colour, tga->n_colours);
  wg_texture_set_palette (texture, wg_source_get_name (texture->source), colours,
                          tga->first_colour + tga->n_colours,
                          tga->first_colour == 0 ? &tga->map : NULL, TRUE);
  return TRUE;
}

static gboolean
has_footer (WgReader *reader)
{
  char signature[sizeof SIGNATURE];

  return wg_reader_get_remaining (reader) >= FOOTER_BYTES &&
         wg_source_read (reader->source, reader->end - sizeof signature, sizeof signature,
                         signature, NULL) &&
         memcmp (signature, SIGNATURE, sizeof signature) == 0;
}

static void
read_body (WgReader *reader, Tga *tga, gboolean with_footer)
{
  guint64 plain = (guint64) tga->width * tga->height * tga->layout->pixels.texel_bytes;

  tga->data =
      (tga->type & TYPE_RUNS) != 0
          ? wg_read_span (reader, "Runs",
                          wg_reader_get_remaining (reader) - (with_footer ? FOOTER_BYTES : 0))
          : wg_read_span (reader, "Texels", plain);
  if (!with_footer || wg_reader_get_remaining (reader) < FOOTER_BYTES)
    return;
  wg_reader_seek (reader, reader->end - FOOTER_BYTES);
  wg_reader_begin (reader, "Footer", "struct");
  wg_read_u32 (reader, "ExtensionOffset");
  wg_read_u32 (reader, "DeveloperOffset");
  g_free (wg_read_chars (reader, "Signature", sizeof SIGNATURE));
  wg_reader_end (reader);
}

static WgTexture *
open_tga (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;
  Tga tga = { 0 };

  wg_reader_init (&reader, &whole, sink);
  read_header (&reader, &tga);
  if (!wg_reader_finish (&reader, error) || tga.layout == NULL ||
      !wg_image_check_size (tga.width, tga.height, AT_WIDTH, error))
    return NULL;

  /* The footer matters only to the fields, and in an archive it is costly to reach. */
  int texel_bytes = tga.layout->pixels.texel_bytes;
  read_body (&reader, &tga, sink != NULL && has_footer (&reader));
  if (!wg_reader_finish (&reader, error) ||
      !wg_picture_check_room (&tga.data,
                              (guint64) tga.width * tga.height / LONGEST_RUN * texel_bytes,
                              tga.width, tga.height, error))
    return NULL;

  g_autoptr (WgTexture) texture = wg_texture_new (source, NULL, tga.layout->name);
  gboolean is_plain = (tga.type & TYPE_RUNS) == 0 && (tga.descriptor & FROM_RIGHT) == 0;
  texture->width = tga.width;
  texture->height = tga.height;
  texture->mips[texture->n_mips++] = is_plain ? (WgMip){ tga.width,
                                                         tga.height,
                                                         tga.data,
                                                         1,
                                                         texel_bytes,
                                                         (guint64) tga.width * texel_bytes,
                                                         (tga.descriptor & FROM_TOP) == 0 }
                                              : (WgMip){ tga.width, tga.height };
  texture->masked = TRUE;
  texture->decode = decode;
  texture->cache_key = g_strdup ("tga");
  texture->data = g_memdup2 (&tga, sizeof tga);
  texture->free_data = g_free;
  return tga.layout->type != TYPE_INDEXED || read_palette (texture, &tga, error)
             ? g_steal_pointer (&texture)
             : NULL;
}

const WgPictureFormat wg_tga_format = { "tga", "TGA", "tga", WG_PICTURE_BY_NAME, NULL, open_tga };
