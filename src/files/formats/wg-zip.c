#include "files/formats/wg-zip.h"

#include "base/wg-path.h"
#include "files/codecs/wg-inflate.h"
#include "files/codecs/wg-lzma.h"

#include <glib/gi18n.h>

#define EXTENSIONS "zip|pk3|pk4|pkz"

#define HEADER_BYTES 30
#define END_BYTES 22
#define LOCATOR_BYTES 20
#define END64_BYTES 56
#define ROW_SIGNATURE 0x02014B50
#define HEADER_SIGNATURE 0x04034B50
#define LOCATOR_SIGNATURE 0x07064B50
#define END64_SIGNATURE 0x06064B50
#define EXTRA_ZIP64 1
#define FLAG_ENCRYPTED 1
#define FLAG_SIZES_FOLLOW 8
/* The version and the length of the properties, in front of an LZMA stream. */
#define LZMA_PREFIX_BYTES 4

enum
{
  METHOD_STORED = 0,
  METHOD_DEFLATE = 8,
  METHOD_LZMA = 14,
};

/* What the records at the end say. */
typedef struct
{
  guint64 start; /* where they lie in the archive */
  guint64 count;
  guint64 directory_size;
  guint64 directory_offset;
  gboolean is_split;
  gboolean is_xbox;
} End;

/* Returns 0 if the bytes are not there. */
static guint32
peek_signature (const WgLocation *zip, guint64 offset)
{
  guint32 signature = 0;

  if (offset < zip->size && zip->size - offset >= sizeof signature)
    wg_source_read (zip->source, zip->offset + offset, sizeof signature, &signature, NULL);
  return signature;
}

/* The end record is followed by a comment of up to 64 KiB, which may hold its signature too. */
static gboolean
find_end (const WgLocation *zip, guint64 *offset, GError **error)
{
  gsize size = MIN (zip->size, END_BYTES + G_MAXUINT16);
  g_autofree guint8 *tail = g_malloc (size);
  gboolean is_found = FALSE;

  if (!wg_source_read (zip->source, zip->offset + zip->size - size, size, tail, error))
    return FALSE;
  for (gssize at = (gssize) size - END_BYTES; at >= 0; at--)
    if (memcmp (tail + at, "PK\5\6", 4) == 0)
      {
        gboolean fits = size - at - END_BYTES == (gsize) (tail[at + 20] | tail[at + 21] << 8);

        if (fits || !is_found)
          *offset = zip->size - size + at;
        if (fits)
          return TRUE;
        is_found = TRUE;
      }
  return is_found;
}

/* A self-extracting zip starts with a program, so there the name and the end record decide. */
static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  WgLocation whole = wg_source_get_whole (source);

  return wg_file_head_starts_with (head, "PK\3\4") || wg_file_head_starts_with (head, "PK\5\6") ||
         (wg_path_has_extension (wg_source_get_path (source), EXTENSIONS) &&
          find_end (&whole, &(guint64){ 0 }, NULL));
}

static void
read_end64 (const WgLocation *zip, WgReader *reader, End *end)
{
  guint64 locator = end->start - LOCATOR_BYTES;

  wg_reader_seek (reader, zip->offset + locator);
  wg_reader_begin (reader, "Zip64Locator", "record");
  wg_read_flags (reader, "Signature");
  wg_read_u32 (reader, "Disk");
  end->start = wg_read_u64 (reader, "Offset");
  end->is_split = wg_read_u32 (reader, "DiskCount") > 1;
  wg_reader_end (reader);

  /* With a program in front the offset is wrong, but the record is nearly always just before. */
  if (peek_signature (zip, end->start) != END64_SIGNATURE)
    end->start = locator - END64_BYTES;
  if (peek_signature (zip, end->start) != END64_SIGNATURE)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, zip->offset + locator,
                       _ ("The Zip64 record is not where the archive says. Copy or download it "
                          "again."));
  wg_reader_seek (reader, zip->offset + end->start);
  wg_reader_begin (reader, "Zip64End", "record");
  wg_read_flags (reader, "Signature");
  wg_read_u64 (reader, "RecordSize");
  wg_read_u16 (reader, "VersionMadeBy");
  wg_read_u16 (reader, "VersionNeeded");
  wg_read_u32 (reader, "Disk");
  wg_read_u32 (reader, "DirectoryDisk");
  wg_read_u64 (reader, "EntriesOnDisk");
  end->count = wg_read_u64 (reader, "EntryCount");
  end->directory_size = wg_read_u64 (reader, "DirectorySize");
  end->directory_offset = wg_read_u64 (reader, "DirectoryOffset");
  wg_reader_end (reader);
}

static void
read_end (const WgLocation *zip, WgReader *reader, End *end)
{
  wg_reader_seek (reader, zip->offset + end->start);
  wg_reader_begin (reader, "End", "record");
  wg_read_flags (reader, "Signature");
  end->is_split = wg_read_u16 (reader, "Disk") != 0;
  wg_read_u16 (reader, "DirectoryDisk");
  wg_read_u16 (reader, "EntriesOnDisk");
  end->count = wg_read_u16 (reader, "EntryCount");
  end->directory_size = wg_read_u32 (reader, "DirectorySize");
  end->directory_offset = wg_read_u32 (reader, "DirectoryOffset");
  guint comment_size = wg_read_u16 (reader, "CommentSize");
  g_autofree char *comment = wg_read_chars (reader, comment_size > 0 ? "Comment" : NULL,
                                            MIN (comment_size, wg_reader_get_remaining (reader)));
  end->is_xbox = g_str_has_prefix (comment, "XZP2");
  wg_reader_end (reader);
  if (peek_signature (zip, end->start - LOCATOR_BYTES) == LOCATOR_SIGNATURE)
    read_end64 (zip, reader, end);
}

/* Zip64 keeps here each figure that its own place was too small for. */
static void
read_extra (WgReader *reader, guint size, WgArchiveEntry *entry)
{
  guint64 start = reader->offset, end = start + size;

  while (reader->offset + 4 <= end && wg_reader_ok (reader))
    {
      guint id = wg_read_u16 (reader, NULL);
      guint64 next = wg_read_u16 (reader, NULL);
      guint64 *figures[] = { &entry->size, &entry->packed_size, &entry->offset };

      next = MIN (reader->offset + next, end);
      for (gsize i = 0; id == EXTRA_ZIP64 && i < G_N_ELEMENTS (figures); i++)
        if (*figures[i] == G_MAXUINT32 && reader->offset + 8 <= next)
          *figures[i] = wg_read_u64 (reader, NULL);
      wg_reader_seek (reader, next);
    }
  wg_reader_seek (reader, end);
  wg_reader_record (reader, size > 0 ? "Extra" : NULL, "bytes", start);
}

/* The part that a row of the directory shares with the header in front of the data. */
static guint
read_common (WgReader *reader, WgArchiveEntry *entry, guint *name_size, guint *extra_size)
{
  wg_read_u16 (reader, "VersionNeeded");
  guint flags = wg_read_u16 (reader, "Flags");
  entry->method = wg_read_u16 (reader, "Method");
  wg_read_u16 (reader, "Time");
  wg_read_u16 (reader, "Date");
  entry->crc = wg_read_flags (reader, "Crc");
  entry->packed_size = wg_read_u32 (reader, "PackedSize");
  entry->size = wg_read_u32 (reader, "Size");
  *name_size = wg_read_u16 (reader, "NameSize");
  *extra_size = wg_read_u16 (reader, "ExtraSize");
  return flags;
}

/* A name that ends in a slash is a folder, and no entry. */
static const char *
get_entry_name (const GString *name, const WgArchiveEntry *entry)
{
  return entry->size == 0 && name->len > 0 && strchr ("/\\", name->str[name->len - 1]) != NULL
             ? NULL
             : name->str;
}

static gboolean
read_row (WgArchive *archive, WgReader *reader, const End *end, guint64 shift, GString *name)
{
  WgArchiveEntry entry = wg_archive_begin_row (reader);
  guint name_size, extra_size;

  if (wg_read_flags (reader, "Signature") != ROW_SIGNATURE)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, entry.row_offset,
                       _ ("A row of the directory is damaged. It and those after it are left out. "
                          "Copy or download the archive again."));
  wg_read_u16 (reader, "VersionMadeBy");
  read_common (reader, &entry, &name_size, &extra_size);
  guint comment_size = wg_read_u16 (reader, "CommentSize");
  wg_read_u16 (reader, "Disk");
  wg_read_u16 (reader, "InternalAttributes");
  wg_read_flags (reader, "ExternalAttributes");
  entry.offset = wg_read_u32 (reader, "HeaderOffset");
  wg_archive_read_name (reader, name_size, name);
  /* The Xbox form states the length of each file's padding, but keeps none in the directory. */
  if (!end->is_xbox)
    {
      read_extra (reader, extra_size, &entry);
      wg_read_span (reader, comment_size > 0 ? "Comment" : NULL, comment_size);
    }
  entry.offset += shift;
  return wg_archive_end_row (archive, reader, &entry, get_entry_name (name, &entry));
}

/* A download that was cut short has no directory, but each file has a header in front of it. */
static void
recover_from_headers (WgArchive *archive, WgReader *reader, GString *name)
{
  const WgLocation *zip = &archive->bytes;

  for (guint64 at = 0; peek_signature (zip, at) == HEADER_SIGNATURE;)
    {
      guint name_size, extra_size;

      wg_reader_seek (reader, zip->offset + at);
      WgArchiveEntry entry = wg_archive_begin_row (reader);
      wg_read_flags (reader, "Signature");
      guint flags = read_common (reader, &entry, &name_size, &extra_size);
      wg_archive_read_name (reader, name_size, name);
      read_extra (reader, extra_size, &entry);
      entry.offset = at;

      gboolean has_sizes = !(flags & FLAG_SIZES_FOLLOW);
      if (!wg_archive_end_row (archive, reader, &entry,
                               has_sizes ? get_entry_name (name, &entry) : NULL) ||
          !has_sizes || entry.packed_size > wg_reader_get_remaining (reader))
        break;
      at = reader->offset - zip->offset + entry.packed_size;
    }
  wg_reader_fail_at (reader, WG_ERROR_DAMAGED, zip->offset,
                     _ ("The zip has no directory at its end, so files may be missing. It may have "
                        "been cut short: copy or download it again."));
}

static void
read_directory (WgArchive *archive, WgReader *reader)
{
  const WgLocation *zip = &archive->bytes;
  g_autoptr (GString) name = g_string_new (NULL);
  End end = { 0 };
  gboolean has_end = find_end (zip, &end.start, &archive->error);

  if (has_end)
    read_end (zip, reader, &end);
  if (end.is_split)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, zip->offset + end.start,
                       _ ("This zip is split over several files. Join them with an archive tool."));

  /* Offsets do not count a program in front. If a zip starts there instead, the end record is that
   * of another zip inside it. */
  guint64 really = end.start - end.directory_size;
  gboolean is_shifted = peek_signature (zip, end.directory_offset) != ROW_SIGNATURE &&
                        really > end.directory_offset &&
                        peek_signature (zip, really) == ROW_SIGNATURE;
  if (!has_end || ((is_shifted || end.count == 0) && peek_signature (zip, 0) == HEADER_SIGNATURE))
    {
      recover_from_headers (archive, reader, name);
      return;
    }

  guint64 shift = is_shifted ? really - end.directory_offset : 0;
  if (end.count > 0)
    wg_archive_seek_directory (archive, reader, end.directory_offset + shift);
  /* Old tools let a count above 65535 wrap around, so rows are read for as long as they go on. */
  for (guint64 i = 0;
       (i < end.count || peek_signature (zip, reader->offset - zip->offset) == ROW_SIGNATURE) &&
       read_row (archive, reader, &end, shift, name);
       i++)
    continue;
}

static gboolean
locate (WgArchive *archive,
        const WgArchiveEntry *entry,
        const WgLocation *data,
        WgEntryOrigin *origin,
        GError **error)
{
  const WgStreamCodec *codec = entry->method == METHOD_DEFLATE ? &wg_inflate_codec
                               : entry->method == METHOD_LZMA  ? &wg_lzma_codec
                                                               : NULL;
  gboolean fits = entry->offset <= data->size && data->size - entry->offset >= HEADER_BYTES;
  guint name_size, extra_size;
  g_auto (WgReader) reader;

  wg_reader_init (&reader,
                  &(WgLocation){ data->source, data->offset + entry->offset, HEADER_BYTES }, NULL);
  guint32 signature = wg_read_u32 (&reader, NULL);
  guint flags = read_common (&reader, &(WgArchiveEntry){ 0 }, &name_size, &extra_size);
  if (fits && !wg_reader_finish (&reader, error))
    return FALSE;
  if (!fits || signature != HEADER_SIGNATURE)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("The directory of %s points to no file here. Copy or download it again."),
                    wg_source_get_name (archive->source));
  if (flags & FLAG_ENCRYPTED)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("The file is locked with a password. Extract it with an archive tool."));
  if (codec == NULL && entry->method != METHOD_STORED)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("The file is packed by zip method %u, which Waterglass does not read. "
                       "Extract it with an archive tool."),
                    entry->method);

  guint prefix = entry->method == METHOD_LZMA ? MIN (LZMA_PREFIX_BYTES, entry->packed_size) : 0;
  return wg_entry_origin_add_chunk (origin, data,
                                    entry->offset + HEADER_BYTES + name_size + extra_size + prefix,
                                    entry->packed_size - prefix, entry->size, codec, error);
}

const WgArchiveFormat wg_zip_format = {
  "zip",
  N_ ("Zip archive"),
  recognise,
  read_directory,
  locate,
  .extensions = EXTENSIONS,
  .crc_kind = WG_CRC_BINDING,
};
