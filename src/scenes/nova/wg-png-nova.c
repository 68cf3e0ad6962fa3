/* Nova's policy: which files it takes, and its reason for refusing the others. */
#include "image/png/wg-png.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>

#define HEADER_BYTES 13

G_GNUC_PRINTF (4, 5)
static WgPngVerdict
refuse (WgReader *reader, WgPngVerdict verdict, guint64 offset, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *cause = g_strdup_vprintf (format, args);
  va_end (args);
  gboolean is_damaged = verdict == WG_PNG_TOO_SHORT || verdict == WG_PNG_BAD_CHUNK_LENGTH ||
                        verdict == WG_PNG_TRUNCATED_CHUNK || verdict == WG_PNG_NO_IHDR ||
                        verdict == WG_PNG_NO_IDAT;
  wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, offset,
                     is_damaged
                         ? _ ("%s Save or copy it again.")
                         : _ ("%s Export it again as an 8-bit RGB or RGBA PNG, not interlaced."),
                     cause);
  return verdict;
}

static WgPngVerdict
judge_signature (WgReader *reader)
{
  static const char *const impostors[] = { "JPEG", "GIF", "BMP", "WebP" };
  WgFileHead head = { .size = MIN (sizeof head.bytes, wg_reader_get_remaining (reader)) };

  wg_read_bytes (reader, NULL, head.size, head.bytes);
  if (head.size < strlen (WG_PNG_SIGNATURE))
    return refuse (reader, WG_PNG_TOO_SHORT, 0, _ ("The file is too short to be a picture."));
  for (gsize i = 0; i < G_N_ELEMENTS (impostors); i++)
    if (g_strcmp0 (wg_sniff_picture (&head), impostors[i]) == 0)
      return refuse (reader, WG_PNG_IS_JPEG + i, 0,
                     _ ("This is really a %s picture, and renaming does not convert it."),
                     impostors[i]);
  if (!wg_file_head_starts_with (&head, WG_PNG_SIGNATURE))
    return refuse (reader, WG_PNG_BAD_SIGNATURE, 0,
                   _ ("The file lacks the PNG signature, which starts 89 50 4E 47."));
  wg_reader_seek (reader, strlen (WG_PNG_SIGNATURE));
  return WG_PNG_OK;
}

static WgPngVerdict
judge_header (WgReader *reader, const WgPng *png, guint64 offset)
{
  if (MIN (png->width, png->height) < 1 || MAX (png->width, png->height) > WG_PNG_NOVA_SIDE ||
      png->width * png->height > WG_PNG_NOVA_TEXELS)
    return refuse (reader, WG_PNG_BAD_SIZE, offset,
                   _ ("It is %u × %u, and Nova takes 1 to %d a side and at most %d pixels."),
                   png->width, png->height, WG_PNG_NOVA_SIDE, WG_PNG_NOVA_TEXELS);
  if (png->depth != 8)
    return refuse (reader, WG_PNG_BAD_DEPTH, offset, _ ("Its bit depth is %d."), png->depth);
  if (png->colour_type != WG_PNG_RGB && png->colour_type != WG_PNG_RGBA)
    return refuse (reader, WG_PNG_BAD_COLOUR_TYPE, offset,
                   _ ("Its colour type is %d (%s), not 2 or 6."), png->colour_type,
                   wg_png_get_colour_name (png) ?: "?");
  if (png->interlaced)
    return refuse (reader, WG_PNG_INTERLACED, offset, _ ("It is interlaced."));
  return WG_PNG_OK;
}

/* `header` gets the offset of IHDR. */
static WgPngVerdict
find_chunks (WgReader *reader, WgPng *png, guint64 *header)
{
  for (int count = 0; wg_reader_ok (reader) && wg_reader_get_remaining (reader) >= 8; count++)
    {
      guint64 start = reader->offset;
      guint32 length = wg_read_u32 (reader, NULL);
      g_autofree char *type = wg_read_chars (reader, NULL, 4);

      if (count == WG_MAX_PNG_CHUNKS)
        wg_reader_fail_at (reader, WG_ERROR_LIMIT, start,
                           _ ("The file has more than the limit of %d chunks."), WG_MAX_PNG_CHUNKS);
      if (length > G_MAXINT)
        return refuse (reader, WG_PNG_BAD_CHUNK_LENGTH, start,
                       _ ("The length of a chunk has its top bit set."));
      if (wg_reader_get_remaining (reader) < (guint64) length + 4)
        return refuse (reader, WG_PNG_TRUNCATED_CHUNK, start,
                       _ ("The file ends inside its %s chunk."), type);
      if (g_str_equal (type, "IEND"))
        break;
      if (g_str_equal (type, "IDAT"))
        g_array_append_vals (png->data, &(WgLocation){ png->source, reader->offset, length }, 1);
      else if (g_str_equal (type, "IHDR") && length >= HEADER_BYTES)
        {
          *header = start;
          wg_png_read_header (reader, png);
        }
      wg_reader_seek (reader, start + 8 + length + 4);
    }
  return wg_reader_ok (reader) ? WG_PNG_OK : WG_PNG_UNREADABLE;
}

static WgPngVerdict
judge (WgReader *reader, WgPng *png)
{
  guint64 header = 0;
  WgPngVerdict verdict = judge_signature (reader) ?: find_chunks (reader, png, &header);

  if (verdict == WG_PNG_OK)
    verdict = header != 0 ? judge_header (reader, png, header)
                          : refuse (reader, WG_PNG_NO_IHDR, strlen (WG_PNG_SIGNATURE),
                                    _ ("There is no %s chunk."), "IHDR");
  if (verdict == WG_PNG_OK && png->data->len == 0)
    return refuse (reader, WG_PNG_NO_IDAT, reader->offset, _ ("There is no %s chunk."), "IDAT");
  return verdict;
}

WgImage *
wg_png_decode_as_nova (WgSource *source, WgPngVerdict *verdict, GError **error)
{
  g_autoptr (WgPng) png = wg_png_new (source);
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, NULL);
  reader.big_endian = TRUE;
  *verdict = judge (&reader, png);
  return wg_reader_finish (&reader, error) ? wg_png_decode_rows (png, verdict, error) : NULL;
}
