#include "files/formats/wg-wad.h"

#include <glib/gi18n.h>

#define NAME_BYTES 16

static gboolean
recognise_wad2 (WgSource *source, const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "WAD2");
}

static gboolean
recognise_wad3 (WgSource *source, const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "WAD3");
}

static gboolean
read_row (WgArchive *archive, WgReader *reader, GString *name)
{
  WgArchiveEntry entry = wg_archive_begin_row (reader);

  entry.offset = wg_read_u32 (reader, "Offset");
  entry.packed_size = wg_read_u32 (reader, "StoredSize");
  entry.size = wg_read_u32 (reader, "Size");
  entry.type = wg_read_u8 (reader, "Type");
  wg_field_set_note (wg_reader_last (reader), "0x%02X", entry.type);
  entry.method = wg_read_u8 (reader, "Compression");
  wg_read_u16 (reader, "Padding");
  wg_archive_read_name (reader, NAME_BYTES, name);
  /* Some editors leave anything in the second size. */
  if (entry.method == 0)
    entry.size = entry.packed_size;
  return wg_archive_end_row (archive, reader, &entry, name->str);
}

static void
read_directory (WgArchive *archive, WgReader *reader)
{
  g_autoptr (GString) name = g_string_new (NULL);

  g_free (wg_read_chars (reader, "Magic", 4));
  guint32 count = wg_read_u32 (reader, "EntryCount");
  wg_archive_seek_directory (archive, reader, wg_read_u32 (reader, "DirectoryOffset"));
  for (guint i = 0; i < count && read_row (archive, reader, name); i++)
    continue;
}

static gboolean
locate (WgArchive *archive,
        const WgArchiveEntry *entry,
        const WgLocation *data,
        WgEntryOrigin *origin,
        GError **error)
{
  if (entry->method != 0)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("The directory says that this entry is compressed by method %u, which no "
                       "game uses. The WAD is probably damaged: copy or download it again."),
                    entry->method);
  return wg_entry_origin_add_chunk (origin, data, entry->offset, entry->size, entry->size, NULL,
                                    error);
}

const WgArchiveFormat wg_wad2_format = {
  "wad2", N_ ("Quake WAD"),    recognise_wad2,  read_directory,
  locate, .extensions = "wad", .is_flat = TRUE,
};
const WgArchiveFormat wg_wad3_format = {
  "wad3", N_ ("GoldSrc WAD"),  recognise_wad3,  read_directory,
  locate, .extensions = "wad", .is_flat = TRUE,
};
