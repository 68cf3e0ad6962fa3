/* The chunk structure of a PNG. */
#include "image/png/wg-png.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <zlib.h>

#define LONGEST_SHOWN_TEXT 4096

typedef struct
{
  WgReader reader;
  WgPng *png;
  WgProblems *warnings;
  char type[5];
  guint64 chunk_offset;
  gboolean data_ended;
} Parser;

gboolean
wg_png_recognise (const WgFileHead *head)
{
  g_return_val_if_fail (head != NULL, FALSE);

  return memcmp (head->bytes + 1, "PNG", 3) == 0 || memcmp (head->bytes + 12, "IHDR", 4) == 0;
}

const char *
wg_png_get_colour_name (const WgPng *png)
{
  g_return_val_if_fail (png != NULL, NULL);

  switch (png->colour_type)
    {
    case WG_PNG_GREY:
      return _ ("grey");
    case WG_PNG_RGB:
      return "RGB";
    case WG_PNG_INDEXED:
      return _ ("indexed");
    case WG_PNG_GREY_ALPHA:
      return _ ("grey and alpha");
    case WG_PNG_RGBA:
      return "RGBA";
    default:
      return NULL;
    }
}

G_GNUC_PRINTF (3, 4)
static void
complain (Parser *parser, WgSeverity severity, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *cause = g_strdup_vprintf (format, args);
  va_end (args);
  if (severity == WG_SEVERITY_PROBLEM)
    wg_reader_fail_at (&parser->reader, WG_ERROR_DAMAGED, parser->chunk_offset,
                       _ ("%s chunk: %s Export the picture again."), parser->type, cause);
  else
    wg_problems_add (parser->warnings, severity, wg_source_get_path (parser->png->source), NULL,
                     parser->chunk_offset, _ ("%s chunk: %s The picture is not affected."),
                     parser->type, cause);
}

static gboolean
depth_is_allowed (const WgPng *png)
{
  if (png->depth == 1 || png->depth == 2 || png->depth == 4)
    return png->colour_type == WG_PNG_GREY || png->colour_type == WG_PNG_INDEXED;
  return png->depth == 8 || (png->depth == 16 && png->colour_type != WG_PNG_INDEXED);
}

gboolean
wg_png_read_header (WgReader *reader, WgPng *png)
{
  png->width = (int) wg_read_u32 (reader, "Width");
  png->height = (int) wg_read_u32 (reader, "Height");
  png->depth = wg_read_u8 (reader, "BitDepth");
  png->colour_type = wg_read_u8 (reader, "ColourType");
  wg_field_set_note (wg_reader_last (reader), "%s", wg_png_get_colour_name (png) ?: "?");

  guint compression = wg_read_u8 (reader, "Compression"), filter = wg_read_u8 (reader, "Filter");
  png->interlaced = wg_read_u8 (reader, "Interlace");
  return compression == 0 && filter == 0 && png->interlaced <= 1;
}

static void
read_header (Parser *parser, guint32 length)
{
  WgReader *reader = &parser->reader;
  WgPng *png = parser->png;
  g_autoptr (GError) error = NULL;

  if (length != 13 || png->width != 0)
    complain (parser, WG_SEVERITY_PROBLEM, _ ("There must be one, of 13 bytes."));

  gboolean methods_exist = wg_png_read_header (reader, png);
  if (!wg_image_check_size ((guint32) png->width, (guint32) png->height, parser->chunk_offset,
                            &error))
    wg_reader_fail_at (reader, error->code, parser->chunk_offset,
                       _ ("%s chunk: %s Export the picture again."), parser->type, error->message);
  else if (wg_png_get_colour_name (png) == NULL)
    complain (parser, WG_SEVERITY_PROBLEM, _ ("Colour type %d does not exist."), png->colour_type);
  else if (!depth_is_allowed (png))
    complain (parser, WG_SEVERITY_PROBLEM, _ ("Bit depth %d is not allowed with colour type %d."),
              png->depth, png->colour_type);
  else if (!methods_exist)
    complain (parser, WG_SEVERITY_PROBLEM,
              _ ("The compression, filter or interlace method is unknown."));
}

static void
read_palette (Parser *parser, guint32 length)
{
  WgReader *reader = &parser->reader;
  WgPng *png = parser->png;

  if (length == 0 || length % 3 != 0 || length > 3 * WG_PALETTE_SIZE)
    {
      complain (parser,
                png->colour_type == WG_PNG_INDEXED ? WG_SEVERITY_PROBLEM : WG_SEVERITY_WARNING,
                _ ("%u bytes are not 1 to 256 colours."), length);
      return;
    }
  png->n_colours = length / 3;
  png->palette_data = (WgLocation){ reader->source, reader->offset, length };
  for (int i = 0; i < png->n_colours; i++)
    {
      guint64 start = reader->offset;
      guint8 rgb[3];

      wg_read_bytes (reader, NULL, sizeof rgb, rgb);
      png->palette[i] = WG_RGB (rgb[0], rgb[1], rgb[2]);

      WgField *field = wg_reader_record (reader, "", "RGB", start);
      wg_field_set_name (field, "%d", i);
      wg_field_set_text (field, "%u, %u, %u", rgb[0], rgb[1], rgb[2]);
    }
}

static void
read_transparency (Parser *parser, guint32 length)
{
  static const char *const channels[] = { "Red", "Green", "Blue" };
  WgPng *png = parser->png;

  if (png->colour_type == WG_PNG_INDEXED && length <= (guint) png->n_colours)
    {
      guint8 alpha[WG_PALETTE_SIZE];

      wg_read_bytes (&parser->reader, "Alpha", length, alpha);
      for (guint i = 0; i < length; i++)
        png->palette[i] = (png->palette[i] & ~WG_OPAQUE) | WG_RGBA (0, 0, 0, alpha[i]);
    }
  else if (png->colour_type == WG_PNG_GREY && length == 2)
    png->key[0] = png->key[1] = png->key[2] = wg_read_u16 (&parser->reader, "Grey");
  else if (png->colour_type == WG_PNG_RGB && length == 6)
    for (int i = 0; i < 3; i++)
      png->key[i] = wg_read_u16 (&parser->reader, channels[i]);
  else
    {
      complain (parser, WG_SEVERITY_WARNING,
                _ ("It does not suit the picture’s colours, and is ignored."));
      return;
    }
  png->has_transparency = TRUE;
}

static void
read_text (WgReader *reader, guint32 length)
{
  guint64 start = reader->offset, end = start + length;

  while (reader->offset < end && wg_read_u8 (reader, NULL) != 0)
    continue;

  gsize keyword_size = reader->offset - start;
  wg_reader_seek (reader, start);
  g_free (wg_read_chars (reader, "Keyword", keyword_size));
  g_free (wg_read_chars (reader, "Text", length - keyword_size));
}

static void
read_chunk_data (Parser *parser, guint32 length)
{
  WgReader *reader = &parser->reader;
  const char *type = parser->type;
  gboolean is_data = g_str_equal (type, "IDAT");

  if (g_str_equal (type, "IHDR"))
    read_header (parser, length);
  else if (parser->png->width == 0)
    complain (parser, WG_SEVERITY_PROBLEM, _ ("It stands where IHDR must."));
  else if (is_data && parser->data_ended)
    complain (parser, WG_SEVERITY_PROBLEM, _ ("Another chunk stands between two of these."));
  else if (is_data)
    {
      WgLocation span = wg_read_span (reader, "Data", length);
      g_array_append_val (parser->png->data, span);
    }
  else if (g_str_equal (type, "PLTE"))
    read_palette (parser, length);
  else if (g_str_equal (type, "tRNS"))
    read_transparency (parser, length);
  else if (g_str_equal (type, "tEXt") && length <= LONGEST_SHOWN_TEXT)
    read_text (reader, length);
  else if (g_str_equal (type, "gAMA") && length == 4)
    wg_read_u32 (reader, "Gamma");
  else if (g_str_equal (type, "pHYs") && length == 9)
    {
      wg_read_u32 (reader, "PixelsPerUnitX");
      wg_read_u32 (reader, "PixelsPerUnitY");
      wg_read_u8 (reader, "Unit");
    }
  else if (g_ascii_isupper (type[0]) && !g_str_equal (type, "IEND"))
    complain (parser, WG_SEVERITY_PROBLEM,
              _ ("It is marked as needed, and is not part of the PNG standard."));
  parser->data_ended = !is_data && parser->png->data->len > 0;
}

static guint32
compute_crc (WgReader *reader, guint64 from, guint64 to)
{
  guint8 block[65536];
  guint32 crc = 0;

  wg_reader_seek (reader, from);
  while (reader->offset < to)
    {
      gsize size = MIN (sizeof block, to - reader->offset);

      if (!wg_read_bytes (reader, NULL, size, block))
        break;
      crc = crc32 (crc, block, size);
    }
  return crc;
}

static void
read_chunk_body (Parser *parser, guint32 length)
{
  WgReader *reader = &parser->reader;
  guint64 start = reader->offset, end = start + length;

  if (wg_reader_get_remaining (reader) < (guint64) length + 4)
    complain (parser, WG_SEVERITY_PROBLEM, _ ("It claims %u bytes, but the file ends first."),
              length);

  /* The CRC comes first: the content of a chunk that fails it would give a misleading error. */
  guint32 computed = compute_crc (reader, start - 4, end), stored = wg_read_u32 (reader, NULL);
  wg_reader_seek (reader, start);
  if (computed != stored)
    complain (parser,
              g_ascii_isupper (parser->type[0]) || g_str_equal (parser->type, "tRNS")
                  ? WG_SEVERITY_PROBLEM
                  : WG_SEVERITY_WARNING,
              _ ("Its CRC is %08X, but its bytes give %08X."), stored, computed);
  else
    read_chunk_data (parser, length);

  if (reader->offset < end && wg_read_span (reader, "Data", end - reader->offset).size > 0 &&
      wg_reader_last (reader) != NULL)
    wg_reader_last (reader)->state = WG_FIELD_UNKNOWN;
  wg_read_flags (reader, "CRC");
}

static void
read_chunk (Parser *parser)
{
  WgReader *reader = &parser->reader;
  WgField *group = wg_reader_begin (reader, "?", "chunk");

  parser->chunk_offset = reader->offset;
  guint32 length = wg_read_u32 (reader, "Length");
  g_autofree char *type = wg_read_chars (reader, "Type", 4);
  if (strspn (type, G_CSET_a_2_z G_CSET_A_2_Z) != 4)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, parser->chunk_offset,
                       _ ("What follows the %s chunk is no chunk. Export the picture again."),
                       parser->type);
  if (wg_reader_ok (reader))
    {
      g_strlcpy (parser->type, type, sizeof parser->type);
      wg_field_set_name (group, "%s", type);
      wg_field_set_note (group, ngettext ("%u byte", "%u bytes", length), length);
      read_chunk_body (parser, length);
    }
  wg_reader_end (reader);
}

static void
read_signature (WgReader *reader)
{
  guint8 signature[8];

  wg_read_bytes (reader, "Signature", sizeof signature, signature);
  if (memcmp (signature, WG_PNG_SIGNATURE, sizeof signature) != 0)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, 0,
                       _ ("The PNG signature is damaged, as happens when a file is transferred as "
                          "text. Copy it again, as binary."));
}

static void
read_chunks (Parser *parser)
{
  WgReader *reader = &parser->reader;

  for (int count = 0; wg_reader_ok (reader) && !g_str_equal (parser->type, "IEND"); count++)
    {
      if (wg_reader_get_remaining (reader) == 0 && parser->png->data->len > 0)
        {
          wg_problems_add (
              parser->warnings, WG_SEVERITY_WARNING, wg_source_get_path (reader->source), NULL,
              reader->offset,
              _ ("The closing IEND chunk is missing. The file may have been cut short."));
          break;
        }
      if (count == WG_MAX_PNG_CHUNKS)
        wg_reader_fail_at (reader, WG_ERROR_LIMIT, reader->offset,
                           _ ("The file has more than the limit of %d chunks."), WG_MAX_PNG_CHUNKS);
      read_chunk (parser);
    }
  if (parser->png->data->len == 0)
    wg_reader_fail (
        reader, _ ("There is no IDAT chunk, so there are no pixels. Export the picture again."));
  if (parser->png->colour_type == WG_PNG_INDEXED && parser->png->n_colours == 0)
    wg_reader_fail (
        reader,
        _ ("The picture is indexed, but there is no PLTE chunk. Export the picture again."));
}

WgPng *
wg_png_new (WgSource *source)
{
  WgPng *png = g_new0 (WgPng, 1);

  png->source = wg_source_ref (source);
  png->data = g_array_new (FALSE, FALSE, sizeof (WgLocation));
  return png;
}

WgPng *
wg_png_read (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  g_autoptr (WgPng) png = wg_png_new (source);
  WgLocation whole = wg_source_get_whole (source);
  Parser parser = { .png = png, .warnings = warnings, .type = "IHDR" };

  wg_reader_init (&parser.reader, &whole, sink);
  parser.reader.big_endian = TRUE;
  read_signature (&parser.reader);
  read_chunks (&parser);
  wg_field_fill_gaps (sink, &whole);

  gboolean ok = wg_reader_finish (&parser.reader, error);
  wg_reader_clear (&parser.reader);
  return ok ? g_steal_pointer (&png) : NULL;
}

void
wg_png_free (WgPng *png)
{
  g_return_if_fail (png != NULL);

  g_array_unref (png->data);
  wg_source_unref (png->source);
  g_free (png);
}
