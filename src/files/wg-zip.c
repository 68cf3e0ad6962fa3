#include "files/wg-zip.h"

#include "base/wg-limits.h"
#include "base/wg-reader.h"
#include "files/wg-lzma.h"

#include <glib/gi18n.h>
#define ZLIB_CONST
#include <zlib.h>

#define END_BYTES 22
#define ENTRY_SIGNATURE 0x02014B50
#define HEADER_SIGNATURE 0x04034B50

enum
{
  METHOD_STORED = 0,
  METHOD_DEFLATE = 8,
  METHOD_LZMA = 14,
};

static void
skip (WgReader *reader, guint64 size)
{
  wg_read_span (reader, NULL, size);
}

/* The end record is followed by a comment of up to 64 KiB. */
static void
seek_end_record (WgReader *reader, const WgLocation *zip)
{
  gsize size = MIN (zip->size, END_BYTES + G_MAXUINT16);
  guint64 start = zip->offset + zip->size - size;
  g_autofree guint8 *tail = g_malloc0 (size + 1);

  wg_reader_seek (reader, start);
  wg_read_bytes (reader, NULL, size, tail);
  for (gssize at = (gssize) size - END_BYTES; at >= 0; at--)
    if (memcmp (tail + at, "PK\5\6", 4) == 0)
      {
        wg_reader_seek (reader, start + at);
        return;
      }
  wg_reader_fail_at (
      reader, WG_ERROR_DAMAGED, zip->offset,
      _ ("The pakfile has no zip directory at its end, so its files cannot be listed."));
}

static void
read_entry (WgReader *reader, gboolean is_xbox, GArray *entries)
{
  WgZipEntry entry = { .entry = { reader->source, reader->offset } };

  if (wg_read_u32 (reader, NULL) != ENTRY_SIGNATURE)
    wg_reader_fail_at (
        reader, WG_ERROR_DAMAGED, entry.entry.offset,
        _ ("Entry %u of the pakfile’s directory is damaged. It and those after it are left out."),
        entries->len);
  skip (reader, 6);
  entry.method = wg_read_u16 (reader, NULL);
  skip (reader, 4);
  entry.crc = wg_read_u32 (reader, NULL);
  entry.packed_size = wg_read_u32 (reader, NULL);
  entry.size = wg_read_u32 (reader, NULL);
  guint name_size = wg_read_u16 (reader, NULL), extra_size = wg_read_u16 (reader, NULL),
        comment_size = wg_read_u16 (reader, NULL);
  skip (reader, 8);
  entry.header_offset = wg_read_u32 (reader, NULL);
  entry.name = wg_read_chars (reader, NULL, name_size);
  /* The Xbox form states the length of each file's padding here, but keeps none in the directory.
   */
  skip (reader, is_xbox ? 0 : extra_size + comment_size);
  entry.entry.size = reader->offset - entry.entry.offset;
  if (wg_reader_ok (reader))
    g_array_append_val (entries, entry);
  else
    g_free (entry.name);
}

static void
entry_clear (gpointer data)
{
  g_free (((WgZipEntry *) data)->name);
}

GArray *
wg_zip_list (const WgLocation *zip, GError **error)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (WgZipEntry));
  g_auto (WgReader) reader;

  g_array_set_clear_func (entries, entry_clear);
  wg_reader_init (&reader, zip, NULL);
  seek_end_record (&reader, zip);
  skip (&reader, 10);
  guint count = wg_read_u16 (&reader, NULL);
  skip (&reader, 4);
  guint32 directory = wg_read_u32 (&reader, NULL);
  guint comment_size = wg_read_u16 (&reader, NULL);
  g_autofree char *comment =
      wg_read_chars (&reader, NULL, MIN (comment_size, wg_reader_get_remaining (&reader)));
  if (count > 0)
    wg_reader_seek (&reader, zip->offset + directory);
  while (entries->len < count && wg_reader_ok (&reader))
    read_entry (&reader, g_str_has_prefix (comment, "XZP2"), entries);
  wg_reader_finish (&reader, error);
  return entries;
}

/* The output grows with what really comes out, and stops one byte past what is claimed. */
static GBytes *
inflate_entry (const WgLocation *packed, guint64 size, GError **error)
{
  g_autoptr (GBytes) input = wg_location_read_packed (packed, size, error);
  g_autoptr (GByteArray) out = g_byte_array_new ();

  if (input == NULL)
    return NULL;

  z_stream stream = { .next_in = g_bytes_get_data (input, NULL), .avail_in = packed->size };
  guint64 limit = size + 1;
  int status = inflateInit2 (&stream, -MAX_WBITS);
  while (status == Z_OK && stream.total_out < limit)
    {
      g_byte_array_set_size (out, MIN (limit, stream.total_out + WG_MIB));
      stream.next_out = out->data + stream.total_out;
      stream.avail_out = out->len - stream.total_out;
      status = inflate (&stream, Z_NO_FLUSH);
    }
  g_byte_array_set_size (out, stream.total_out);
  inflateEnd (&stream);
  if (status == Z_STREAM_END && out->len == size)
    return g_byte_array_free_to_bytes (g_steal_pointer (&out));
  wg_fail_at (error, WG_ERROR_DAMAGED, packed->offset,
              _ ("The compressed data is damaged: it does not unpack to its stated size."));
  return NULL;
}

WgSource *
wg_zip_open (const WgLocation *zip, const WgZipEntry *entry, WgLocation *data, GError **error)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, zip, NULL);
  wg_reader_seek (&reader, zip->offset + entry->header_offset);
  if (wg_read_u32 (&reader, NULL) != HEADER_SIGNATURE)
    wg_reader_fail_at (&reader, WG_ERROR_DAMAGED, entry->entry.offset,
                       _ ("The pakfile’s directory points to no file here."));
  skip (&reader, 22);
  guint name_size = wg_read_u16 (&reader, NULL), extra_size = wg_read_u16 (&reader, NULL);
  /* LZMA has a version and the length of its properties in front. */
  guint prefix = entry->method == METHOD_LZMA ? MIN (4, entry->packed_size) : 0;
  skip (&reader, name_size + extra_size + prefix);
  WgLocation packed = wg_read_span (&reader, _ ("the packed file"), entry->packed_size - prefix);
  if (entry->method != METHOD_STORED && entry->method != METHOD_DEFLATE &&
      entry->method != METHOD_LZMA)
    wg_reader_fail_at (&reader, WG_ERROR_UNSUPPORTED, entry->entry.offset,
                       _ ("The file is packed by zip method %u, which Waterglass does not read. "
                          "Export the pakfile and open it in an archive tool."),
                       entry->method);
  if (!wg_reader_finish (&reader, error))
    return NULL;
  if (entry->method == METHOD_STORED)
    {
      *data = packed;
      return wg_source_ref (packed.source);
    }

  g_autoptr (GBytes) bytes = entry->method == METHOD_LZMA
                                 ? wg_lzma_unpack (&packed, entry->size, error)
                                 : inflate_entry (&packed, entry->size, error);
  if (bytes == NULL)
    return NULL;
  *data = wg_source_get_whole (
      wg_source_new_for_bytes (wg_source_get_path (zip->source), bytes, &packed));
  return data->source;
}

gboolean
wg_zip_verify (const WgZipEntry *entry, const WgLocation *data, GError **error)
{
  guint8 block[32768];
  guint32 crc = 0;

  for (guint64 at = 0; at < data->size; at += sizeof block)
    {
      gsize size = MIN (sizeof block, data->size - at);

      if (!wg_source_read (data->source, data->offset + at, size, block, error))
        return FALSE;
      crc = crc32 (crc, block, size);
    }
  return crc == entry->crc ||
         wg_fail_at (
             error, WG_ERROR_DAMAGED, entry->entry.offset,
             _ ("The file is damaged: its CRC is %08x, but the pakfile’s directory says %08x."),
             crc, entry->crc);
}
