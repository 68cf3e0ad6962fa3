#include "unreal/archives/wg-umod.h"

#include "base/wg-path.h"
#include "unreal/package/wg-ue-read.h"

#include <glib/gi18n.h>

#define EXTENSIONS "umod|ut2mod|ut4mod"
#define MAGIC 0x9FE3C5A3
#define POLYNOMIAL 0x04C11DB7
#define TRAILER_BYTES 20

typedef struct
{
  guint64 start;
  guint32 magic;
  guint32 directory_offset;
  guint32 file_size;
  guint32 checksum;
} Trailer;

static Trailer
read_trailer (WgReader *reader)
{
  Trailer trailer = { reader->end - MIN (TRAILER_BYTES, reader->end) };

  wg_reader_seek (reader, trailer.start);
  wg_reader_begin (reader, "Trailer", "record");
  trailer.magic = wg_read_flags (reader, "Magic");
  trailer.directory_offset = wg_read_u32 (reader, "DirectoryOffset");
  trailer.file_size = wg_read_u32 (reader, "FileSize");
  wg_read_u32 (reader, "Version");
  trailer.checksum = wg_read_flags (reader, "Checksum");
  wg_reader_end (reader);
  return trailer;
}

static Trailer
peek_trailer (WgSource *source)
{
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, NULL);
  return read_trailer (&reader);
}

static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  /* One that was cut short has only its name left to go by. */
  if (wg_path_has_extension (wg_source_get_path (source), EXTENSIONS))
    return !wg_file_head_starts_with (head, "PK\3\4") || peek_trailer (source).magic == MAGIC;
  /* To reach the end of a compressed entry, all of it would have to be unpacked. */
  if (wg_entry_get_origin (source) != NULL)
    return FALSE;

  Trailer trailer = peek_trailer (source);
  return trailer.magic == MAGIC && trailer.file_size == wg_source_get_size (source);
}

static gboolean
read_row (WgArchive *archive, WgReader *reader)
{
  WgArchiveEntry entry = wg_archive_begin_row (reader);
  g_autofree char *name = wg_ue_read_counted_string (reader, "Name", WG_MAX_NAME_BYTES);

  entry.offset = wg_read_u32 (reader, "Offset");
  entry.size = entry.packed_size = wg_read_u32 (reader, "Size");
  wg_read_flags (reader, "Flags");
  return wg_archive_end_row (archive, reader, &entry, name);
}

static void
read_directory (WgArchive *archive, WgReader *reader)
{
  Trailer trailer = read_trailer (reader);

  if (trailer.magic != MAGIC)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, trailer.start,
                       _ ("The installer has no directory at its end. It may have been cut short: "
                          "copy or download it again."));
  wg_archive_seek_directory (archive, reader, trailer.directory_offset);

  int count = wg_ue_read_count (reader, "EntryCount", 13, WG_MAX_ARCHIVE_ENTRIES);
  for (int i = 0; i < count && read_row (archive, reader); i++)
    continue;
}

/* The members end where the directory starts. */
static gboolean
locate (WgArchive *archive,
        const WgArchiveEntry *entry,
        const WgLocation *data,
        WgEntryOrigin *origin,
        GError **error)
{
  guint64 directory = wg_archive_get_entry (archive, 0)->row_offset - 1;

  if (entry->offset + entry->size > directory)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("This file would run into the directory of %s. Copy or download it again."),
                    wg_source_get_name (archive->source));
  return wg_entry_origin_add_chunk (origin, data, entry->offset, entry->size, entry->size, NULL,
                                    error);
}

guint32
wg_umod_crc (guint32 crc, const guint8 *bytes, gsize size)
{
  g_return_val_if_fail (bytes != NULL || size == 0, 0);

  guint32 table[256];

  for (guint32 i = 0; i < G_N_ELEMENTS (table); i++)
    {
      table[i] = i << 24;
      for (int bit = 0; bit < 8; bit++)
        table[i] = table[i] << 1 ^ (table[i] >> 31 ? POLYNOMIAL : 0);
    }
  crc = ~crc;
  for (gsize i = 0; i < size; i++)
    crc = crc << 8 ^ table[crc >> 24 ^ bytes[i]];
  return ~crc;
}

static gboolean
verify (WgArchive *archive, GError **error)
{
  Trailer trailer = peek_trailer (archive->source);
  g_autofree guint8 *block = g_malloc (WG_MIB);
  guint32 crc = 0;

  for (guint64 at = 0; at < trailer.start; at += WG_MIB)
    {
      gsize size = MIN (WG_MIB, trailer.start - at);

      if (!wg_source_read (archive->source, at, size, block, error))
        return FALSE;
      crc = wg_umod_crc (crc, block, size);
    }
  return crc == trailer.checksum ||
         wg_fail_at (error, WG_ERROR_DAMAGED, trailer.start + TRAILER_BYTES - 4,
                     _ ("The installer’s checksum is %08x, but its end says %08x, so some file in "
                        "it is damaged. Copy or download it again."),
                     crc, trailer.checksum);
}

const WgArchiveFormat wg_umod_format = {
  "umod",           N_ ("Unreal installer"),  recognise, read_directory, locate,
  .verify = verify, .extensions = EXTENSIONS,
};
