#include "files/formats/wg-pak.h"

#include <glib/gi18n.h>

#define NAME_BYTES 56
#define ROW_BYTES 64

static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "PACK");
}

static gboolean
read_row (WgArchive *archive, WgReader *reader, GString *name)
{
  WgArchiveEntry entry = wg_archive_begin_row (reader);

  wg_archive_read_name (reader, NAME_BYTES, name);
  entry.offset = wg_read_u32 (reader, "Offset");
  entry.size = entry.packed_size = wg_read_u32 (reader, "Size");
  return wg_archive_end_row (archive, reader, &entry, name->str);
}

static void
read_directory (WgArchive *archive, WgReader *reader)
{
  g_autoptr (GString) name = g_string_new (NULL);

  g_free (wg_read_chars (reader, "Magic", 4));
  guint32 offset = wg_read_u32 (reader, "DirectoryOffset");
  guint32 size = wg_read_u32 (reader, "DirectorySize");
  if (size % ROW_BYTES != 0)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, 8,
                       _ ("The directory has %u bytes, which is no multiple of its rows of %d. The "
                          "file is damaged, or is the PAK of another engine."),
                       size, ROW_BYTES);
  wg_archive_seek_directory (archive, reader, offset);
  for (guint i = 0; i < size / ROW_BYTES && read_row (archive, reader, name); i++)
    continue;
}

const WgArchiveFormat wg_pak_format = { "pak", N_ ("PAK archive"), recognise, read_directory,
                                        .extensions = "pak" };
