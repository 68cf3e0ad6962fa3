#include "image/dds/wg-dds.h"

#include "base/wg-reader.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

enum
{
  PIXELS_ALPHA_ONLY = 0x2,
  PIXELS_PALETTE = 0x20,
  PIXELS_LUMINANCE = 0x20000,
  CAPS2_CUBE = 0x200,
  CAPS2_VOLUME = 0x200000,
  DX10_VOLUME = 4,
  DX10_CUBE = 0x4,
};

/* The offsets that errors blame. */
enum
{
  AT_HEIGHT = 12,
  AT_MIP_COUNT = 28,
  AT_PIXEL_FLAGS = 80,
  AT_FOUR_CC = 84,
  AT_BITS = 88,
  AT_CAPS2 = 112,
  AT_DXGI_FORMAT = 128,
  AT_ARRAY_SIZE = 140,
};

typedef struct
{
  guint32 pitch, bits, masks[4];
  gboolean has_dx10;
  guint32 dxgi_format, dimension, dx10_flags, array_size;
} Header;

typedef struct
{
  const char *name;
  const char *four_ccs; /* separated by spaces */
  guint8 dxgi[3];
  WgPixelFormat pixels; /* empty for those that we only name */
} KnownFormat;

static const KnownFormat known_formats[] = {
  { "BC1", "DXT1", { 70, 71, 72 }, { WG_CODEC_BC1 } },
  { "BC2", "DXT2 DXT3", { 73, 74, 75 }, { WG_CODEC_BC2 } },
  { "BC3", "DXT4 DXT5", { 76, 77, 78 }, { WG_CODEC_BC3 } },
  { "BC4", "ATI1 BC4U", { 79, 80, 80 }, { WG_CODEC_BC4 } },
  { "BC4_S", "BC4S", { 81, 81, 81 }, { WG_CODEC_BC4_SIGNED } },
  { "BC5", "ATI2 BC5U", { 82, 83, 83 }, { WG_CODEC_BC5 } },
  { "BC5_S", "BC5S", { 84, 84, 84 }, { WG_CODEC_BC5_SIGNED } },
  { "BC7", "", { 97, 98, 99 }, { WG_CODEC_BC7 } },
  { "RGBA32", "", { 27, 28, 29 }, { WG_CODEC_PLAIN, 4, { 0xFF, 0xFF00, 0xFF0000, 0xFF000000 } } },
  { "RGBA32", "", { 90, 87, 91 }, { WG_CODEC_PLAIN, 4, { 0xFF0000, 0xFF00, 0xFF, 0xFF000000 } } },
  { "RGB32", "", { 92, 88, 93 }, { WG_CODEC_PLAIN, 4, { 0xFF0000, 0xFF00, 0xFF } } },
  { "BC6H", "", { 94, 95, 96 } },
};

gboolean
wg_dds_recognise (const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "DDS ");
}

int
wg_dds_count_full_chain (int width, int height)
{
  return g_bit_storage (MAX (width, height));
}

static void
read_pixel_format (WgReader *reader, WgDds *dds, Header *header)
{
  static const char *const mask_names[] = { "RedMask", "GreenMask", "BlueMask", "AlphaMask" };

  wg_reader_begin (reader, "PixelFormat", "struct");
  dds->pixel_format_size = wg_read_u32 (reader, "Size");
  dds->pixel_flags = wg_read_flags (reader, "Flags");
  wg_read_bytes (reader, NULL, 4, dds->four_cc);
  g_autofree char *text =
      wg_text_from_code_page ((const guint8 *) dds->four_cc, strlen (dds->four_cc));
  wg_field_set_text (wg_reader_record (reader, "FourCC", "char[]", AT_FOUR_CC), "%s", text);
  header->bits = wg_read_u32 (reader, "BitCount");
  for (int i = 0; i < 4; i++)
    header->masks[i] = wg_read_flags (reader, mask_names[i]);
  wg_reader_end (reader);
}

static void
read_header (WgReader *reader, WgDds *dds, Header *header)
{
  wg_reader_begin (reader, "Header", "struct");
  g_autofree char *magic = wg_read_chars (reader, "Magic", 4);
  dds->header_size = wg_read_u32 (reader, "Size");
  dds->flags = wg_read_flags (reader, "Flags");
  dds->height = wg_read_u32 (reader, "Height");
  dds->width = wg_read_u32 (reader, "Width");
  header->pitch = wg_read_u32 (reader, "PitchOrLinearSize");
  wg_read_u32 (reader, "Depth");
  dds->mip_count = wg_read_u32 (reader, "MipCount");
  wg_read_span (reader, "Reserved", 44);
  read_pixel_format (reader, dds, header);
  wg_read_flags (reader, "Caps");
  dds->caps2 = wg_read_flags (reader, "Caps2");
  wg_read_span (reader, "Unused", 12);
  wg_reader_end (reader);

  header->has_dx10 = g_str_equal (dds->four_cc, "DX10");
  if (!header->has_dx10)
    return;
  wg_reader_begin (reader, "HeaderDX10", "struct");
  header->dxgi_format = wg_read_u32 (reader, "DxgiFormat");
  header->dimension = wg_read_u32 (reader, "Dimension");
  header->dx10_flags = wg_read_flags (reader, "Flags");
  header->array_size = wg_read_u32 (reader, "ArraySize");
  wg_read_flags (reader, "AlphaMode");
  wg_reader_end (reader);
}

static gboolean
refuse (WgReader *reader, guint64 offset, const char *kind)
{
  return wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, offset,
                            /* Translators: such as "a cube map" or "palette indices". */
                            _ ("This DDS holds %s, which Waterglass does not decode. Save it as "
                               "one flat picture in DXT1 or DXT5."),
                            kind);
}

static gboolean
refuse_format (WgReader *reader, guint64 offset, const char *name)
{
  g_autofree char *kind = g_strdup_printf (_ ("a picture in the format %s"), name);

  return refuse (reader, offset, kind);
}

static const KnownFormat *
find_format (const WgDds *dds, const Header *header)
{
  for (const KnownFormat *known = known_formats;
       known < known_formats + G_N_ELEMENTS (known_formats); known++)
    if (header->has_dx10
            ? header->dxgi_format < 256 &&
                  memchr (known->dxgi, header->dxgi_format, sizeof known->dxgi) != NULL
            : strcspn (dds->four_cc, " ") == 4 && strstr (known->four_ccs, dds->four_cc) != NULL)
      return known;
  return NULL;
}

static gboolean
choose_plain_format (WgReader *reader, WgDds *dds, const Header *header)
{
  gboolean has_alpha = dds->pixel_flags & (WG_DDS_PIXELS_HAVE_ALPHA | PIXELS_ALPHA_ONLY);
  const guint32 *masks = header->masks;
  const char *channels = "A";

  if (dds->pixel_flags & PIXELS_PALETTE)
    return refuse (reader, AT_PIXEL_FLAGS, _ ("palette indices"));
  if (!(dds->pixel_flags & (WG_DDS_PIXELS_RGB | PIXELS_LUMINANCE | PIXELS_ALPHA_ONLY)))
    return refuse (reader, AT_PIXEL_FLAGS,
                   _ ("texels that are neither RGB nor grey (YUV or bump offsets, perhaps)"));
  if (header->bits == 0 || header->bits > 32 || header->bits % 8 != 0)
    return wg_reader_fail_at (reader, WG_ERROR_DAMAGED, AT_BITS,
                              _ ("A texel cannot have %u bits. Save the file again."),
                              header->bits);

  dds->pixels =
      (WgPixelFormat){ WG_CODEC_PLAIN, header->bits / 8, { 0, 0, 0, has_alpha ? masks[3] : 0 } };
  if (dds->pixel_flags & PIXELS_LUMINANCE)
    {
      /* The masks of grey files are often nonsense, so only those that fit the texel are believed.
       */
      guint32 grey =
          masks[0] == 0x0F || (masks[0] == 0xFFFF && header->bits >= 16) ? masks[0] : 0xFF;
      guint32 alpha = has_alpha && header->bits == 16 && grey == 0xFF ? 0xFF00
                      : has_alpha && grey == 0x0F                     ? 0xF0
                                                                      : 0;

      memcpy (dds->pixels.masks, (guint32[]){ grey, grey, grey, alpha }, sizeof dds->pixels.masks);
      channels = alpha != 0 ? "LA" : "L";
    }
  else if (dds->pixel_flags & WG_DDS_PIXELS_RGB)
    {
      memcpy (dds->pixels.masks, masks, 3 * sizeof *masks);
      channels = dds->pixels.masks[3] != 0 ? "RGBA" : "RGB";
    }

  g_autofree char *name = g_strdup_printf ("%s%u", channels, header->bits);
  dds->format_name = g_intern_string (name);
  return TRUE;
}

static gboolean
choose_format (WgReader *reader, WgDds *dds, const Header *header)
{
  const KnownFormat *known = find_format (dds, header);
  guint64 offset = header->has_dx10 ? AT_DXGI_FORMAT : AT_FOUR_CC;

  if (dds->caps2 & CAPS2_CUBE || header->dx10_flags & DX10_CUBE)
    return refuse (reader, AT_CAPS2, _ ("a cube map"));
  if (dds->caps2 & CAPS2_VOLUME || header->dimension == DX10_VOLUME)
    return refuse (reader, AT_CAPS2, _ ("a volume texture"));
  if (header->array_size > 1)
    return refuse (reader, AT_ARRAY_SIZE, _ ("an array of textures"));
  if (known != NULL && wg_pixels_get_block_bytes (&known->pixels) == 0)
    return refuse_format (reader, offset, known->name);
  if (known != NULL)
    {
      dds->pixels = known->pixels;
      dds->format_name = header->has_dx10 ? known->name : g_intern_string (dds->four_cc);
      return TRUE;
    }
  if (!header->has_dx10 && !(dds->pixel_flags & WG_DDS_PIXELS_FOUR_CC))
    return choose_plain_format (reader, dds, header);

  /* Direct3D 9 put the numbers of its floating-point formats where the letters go. */
  g_autofree char *letters =
      wg_text_from_code_page ((const guint8 *) dds->four_cc, strlen (dds->four_cc));
  g_autofree char *name = header->has_dx10 ? g_strdup_printf ("DXGI %u", header->dxgi_format)
                          : strlen (dds->four_cc) < 2
                              ? g_strdup_printf ("D3DFMT %u", (guint8) dds->four_cc[0])
                              : wg_text_make_visible (letters);
  return refuse_format (reader, offset, name);
}

static gboolean
has_padded_rows (const WgReader *reader, const WgDds *dds, const Header *header)
{
  guint64 padded = (wg_pixels_count_row_bytes (&dds->pixels, dds->width) + 3) / 4 * 4;

  return dds->pixels.codec == WG_CODEC_PLAIN && dds->flags & WG_DDS_FLAG_PITCH &&
         header->pitch == padded && padded * dds->height <= wg_reader_get_remaining (reader) &&
         padded != wg_pixels_count_row_bytes (&dds->pixels, dds->width);
}

static void
read_levels (WgReader *reader, WgDds *dds, const Header *header)
{
  gboolean padded = has_padded_rows (reader, dds, header);

  dds->n_declared =
      CLAMP (dds->mip_count, 1, (guint) wg_dds_count_full_chain (dds->width, dds->height));
  for (int i = 0; i < dds->n_declared; i++)
    {
      WgDdsLevel *level = &dds->levels[i];

      level->width = MAX (1, dds->width >> i);
      level->height = MAX (1, dds->height >> i);
      level->row_bytes = wg_pixels_count_row_bytes (&dds->pixels, level->width);
      if (padded)
        level->row_bytes = (level->row_bytes + 3) / 4 * 4;

      guint64 size = level->row_bytes * wg_pixels_count_rows (&dds->pixels, level->height);
      if (size > wg_reader_get_remaining (reader))
        {
          if (i == 0)
            wg_reader_fail (reader,
                            _ ("The picture needs %" PRIu64 " bytes, but only %" PRIu64
                               " are left. The file was cut short: save or copy it again."),
                            size, wg_reader_get_remaining (reader));
          return;
        }
      level->data = wg_read_span (reader, "Mip", size);
      wg_field_set_name (wg_reader_last (reader), "Mips[%d]", i);
      wg_field_set_note (wg_reader_last (reader), "%d × %d", level->width, level->height);
      dds->n_levels++;
    }
}

gboolean
wg_dds_read (WgDds *dds, WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader = { 0 };
  g_autoptr (GError) bad_size = NULL;
  Header header = { 0 };

  *dds = (WgDds){ 0 };
  wg_reader_init (&reader, &whole, sink);
  read_header (&reader, dds, &header);
  if (wg_reader_ok (&reader) && choose_format (&reader, dds, &header))
    {
      if (wg_image_check_size (dds->width, dds->height, AT_HEIGHT, &bad_size))
        read_levels (&reader, dds, &header);
      else
        wg_reader_fail_at (&reader, bad_size->code, AT_HEIGHT, "%s", bad_size->message);
    }
  if (!wg_reader_finish (&reader, error))
    return FALSE;

  if (dds->n_levels < dds->n_declared)
    wg_problems_add (
        warnings, WG_SEVERITY_WARNING, wg_source_get_path (source), NULL, AT_MIP_COUNT,
        _ ("The file holds only %d of its %d mips whole. Save it again to have them all."),
        dds->n_levels, dds->n_declared);
  return TRUE;
}
