#include "files/formats/wg-vpk.h"

#include "base/wg-path.h"
#include "files/codecs/wg-lzham.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define RESPAWN_VERSION 0x00030002
#define OWN_VOLUME 0x7FFF
#define TERMINATOR 0xFFFF
/* The part of a row that lies between its name and its first chunk. */
#define ROW_HEAD_BYTES 8

static gboolean
has_version (const WgFileHead *head, guint32 version)
{
  return wg_file_head_get_u32 (head, 0) == WG_VPK_MAGIC &&
         wg_file_head_get_u32 (head, 4) == version;
}

static gboolean
recognise_vpk1 (WgSource *source, const WgFileHead *head)
{
  return has_version (head, 1);
}

static gboolean
recognise_respawn (WgSource *source, const WgFileHead *head)
{
  return has_version (head, RESPAWN_VERSION);
}

/* This one takes the unknown versions too, in order to refuse them by number. */
static gboolean
recognise_vpk2 (WgSource *source, const WgFileHead *head)
{
  return wg_file_head_get_u32 (head, 0) == WG_VPK_MAGIC && !recognise_vpk1 (source, head) &&
         !recognise_respawn (source, head);
}

static void
read_valve_data (WgReader *reader, WgArchiveEntry *entry, guint preload_size)
{
  entry->offset = wg_read_u32 (reader, "Offset");
  entry->packed_size = wg_read_u32 (reader, "Length");
  entry->size = preload_size + entry->packed_size;
  if (wg_read_u16 (reader, "Terminator") != TERMINATOR)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, entry->row_offset,
                       _ ("A row of the directory is damaged. It and those after it are left out. "
                          "Copy or download the archive again."));
  wg_read_span (reader, preload_size > 0 ? "Preload" : NULL, preload_size);
}

/* Returns whether another chunk follows. The offset counts in the entry's data file. */
static gboolean
read_chunk (WgReader *reader, WgChunk *chunk)
{
  wg_reader_begin (reader, "Chunk", "chunk");
  wg_read_flags (reader, "LoadFlags");
  wg_read_u16 (reader, "TextureFlags");
  chunk->packed.offset = wg_read_u64 (reader, "Offset");
  chunk->packed.size = wg_read_u64 (reader, "PackedSize");
  chunk->size = wg_read_u64 (reader, "Size");
  chunk->codec = chunk->packed.size != chunk->size ? &wg_lzham_codec : NULL;
  guint16 next = wg_read_u16 (reader, "Next");
  wg_reader_end (reader);
  return next != TERMINATOR && wg_reader_ok (reader);
}

static void
read_respawn_data (WgReader *reader, WgArchiveEntry *entry)
{
  WgChunk chunk;
  guint count = 0;

  for (gboolean more = TRUE; more;)
    {
      more = read_chunk (reader, &chunk);
      entry->offset = count == 0 ? chunk.packed.offset : entry->offset;
      /* Sizes that are absurd fail when the entry is opened. Here they only must not overflow. */
      entry->packed_size += MIN (chunk.packed.size, G_MAXUINT32);
      entry->size += MIN (chunk.size, G_MAXUINT32);
      entry->method |= chunk.codec != NULL;
      if (++count > WG_MAX_ENTRY_CHUNKS)
        wg_reader_fail_at (reader, WG_ERROR_LIMIT, entry->row_offset,
                           _ ("An entry has more than the limit of %d chunks. It and those after "
                              "it are left out."),
                           WG_MAX_ENTRY_CHUNKS);
    }
}

/* The tree is three nested lists, and a single space stands for no folder or no extension. */
typedef struct
{
  WgArchive *archive;
  WgReader *reader;
  guint64 end;
  GString *extension; /* with its dot */
  GString *name;
} Tree;

/* Steps over the empty string that ends a list, if that is next. */
static gboolean
has_more (Tree *tree)
{
  WgReader *reader = tree->reader;
  guint64 start = reader->offset;

  if (start >= tree->end)
    return wg_reader_fail (reader, _ ("The directory goes on past its stated end. Copy or download "
                                      "the archive again."));
  if (wg_read_u8 (reader, NULL) != 0)
    return wg_reader_seek (reader, start);
  wg_reader_record (reader, "EndOfList", "u8", start);
  return FALSE;
}

static gboolean
read_row (Tree *tree)
{
  WgReader *reader = tree->reader;
  WgArchiveEntry entry = wg_archive_begin_row (reader);

  wg_read_terminated (reader, "Name", WG_MAX_ENTRY_NAME_BYTES, tree->name);
  g_string_append_len (tree->name, tree->extension->str, tree->extension->len);
  entry.crc = wg_read_flags (reader, "Crc");
  guint preload_size = wg_read_u16 (reader, "PreloadSize");
  entry.volume = wg_read_u16 (reader, "DataFile");
  if (tree->archive->format == &wg_respawn_format)
    read_respawn_data (reader, &entry);
  else
    read_valve_data (reader, &entry, preload_size);
  if (entry.volume == OWN_VOLUME && tree->archive->format != &wg_respawn_format)
    {
      entry.volume = WG_NO_VOLUME;
      entry.offset += tree->end - tree->archive->bytes.offset;
    }
  return wg_archive_end_row (tree->archive, reader, &entry, tree->name->str);
}

static gboolean
read_folder (Tree *tree)
{
  g_string_truncate (tree->name, 0);
  wg_read_terminated (tree->reader, "Folder", WG_MAX_ENTRY_NAME_BYTES, tree->name);
  if (g_str_equal (tree->name->str, " "))
    g_string_truncate (tree->name, 0);
  else
    g_string_append_c (tree->name, '/');
  for (gsize length = tree->name->len; has_more (tree); g_string_truncate (tree->name, length))
    if (!read_row (tree))
      return FALSE;
  return TRUE;
}

static gboolean
read_extension (Tree *tree)
{
  g_string_assign (tree->extension, ".");
  wg_read_terminated (tree->reader, "Extension", WG_MAX_ENTRY_NAME_BYTES, tree->extension);
  if (g_str_equal (tree->extension->str, ". "))
    g_string_truncate (tree->extension, 0);
  while (has_more (tree))
    if (!read_folder (tree))
      return FALSE;
  return TRUE;
}

static void
read_directory (WgArchive *archive, WgReader *reader)
{
  static const char *const sizes[] = { "DataSize", "ChunkHashesSize", "OwnHashesSize",
                                       "SignatureSize" };
  g_autoptr (GString) extension = g_string_new (NULL), name = g_string_new (NULL);

  wg_read_flags (reader, "Magic");
  guint32 version = wg_read_flags (reader, "Version"), size = wg_read_u32 (reader, "TreeSize");
  if (version == RESPAWN_VERSION)
    wg_read_u32 (reader, "SignatureSize");
  else if (version == 2)
    for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
      wg_read_u32 (reader, sizes[i]);
  else if (version != 1)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 4,
                       _ ("This VPK has version 0x%X. Waterglass reads Valve’s versions 1 and 2, "
                          "and Respawn’s."),
                       version);

  Tree tree = { archive, reader, reader->offset + size, extension, name };
  while (size > 0 && has_more (&tree) && read_extension (&tree))
    continue;
}

/* The file is its preload bytes, which end its row, and then the bytes in the data file. */
static gboolean
locate_valve (WgArchive *archive,
              const WgArchiveEntry *entry,
              const WgLocation *data,
              WgEntryOrigin *origin,
              GError **error)
{
  guint64 preload_size = entry->size - entry->packed_size;

  return wg_entry_origin_add_chunk (origin, &origin->row, entry->row_size - preload_size,
                                    preload_size, preload_size, NULL, error) &&
         wg_entry_origin_add_chunk (origin, data, entry->offset, entry->packed_size,
                                    entry->packed_size, NULL, error);
}

/* The chunks are read from the row again, so that a directory takes no memory for them. */
static gboolean
locate_respawn (WgArchive *archive,
                const WgArchiveEntry *entry,
                const WgLocation *data,
                WgEntryOrigin *origin,
                GError **error)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_auto (WgReader) reader;

  /* The games blank the header of a sound after they have taken its CRC. */
  if (wg_path_has_extension (entry->name, "wav"))
    origin->crc_kind = WG_CRC_NONE;
  wg_reader_init (&reader, &origin->row, NULL);
  wg_read_terminated (&reader, NULL, WG_MAX_ENTRY_NAME_BYTES, name);
  wg_read_span (&reader, NULL, ROW_HEAD_BYTES);
  for (gboolean more = TRUE; more;)
    {
      WgChunk chunk;

      more = read_chunk (&reader, &chunk);
      if (!wg_reader_finish (&reader, error))
        return FALSE;
      if (chunk.size > (chunk.codec != NULL ? WG_LZHAM_MAX_BYTES : G_MAXUINT32))
        return wg_fail (error, WG_ERROR_DAMAGED,
                        _ ("A chunk of this file claims %" PRIu64 " bytes, but none can have more "
                           "than 1 MiB. Copy or download the archive again."),
                        chunk.size);
      if (!wg_entry_origin_add_chunk (origin, data, chunk.packed.offset, chunk.packed.size,
                                      chunk.size, chunk.codec, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
wg_vpk_has_data_name (const char *path)
{
  g_return_val_if_fail (path != NULL, FALSE);

  const char *underscore = strrchr (path, '_');
  gsize n_digits = underscore != NULL ? strspn (underscore + 1, G_CSET_DIGITS) : 0;

  return n_digits >= 3 && g_ascii_strcasecmp (underscore + 1 + n_digits, ".vpk") == 0;
}

static char *
name_valve_volume (WgArchive *archive, guint32 volume)
{
  g_autofree char *stem = wg_path_dup_stem (wg_source_get_path (archive->source));
  gsize length = strlen (stem), suffix = strlen ("_dir");

  if (length >= suffix && g_ascii_strcasecmp (stem + length - suffix, "_dir") == 0)
    stem[length - suffix] = '\0';
  return g_strdup_printf ("%s_%03u.vpk", stem, volume);
}

/* The directories of all languages share their data files, whose names have no language. */
static char *
name_respawn_volume (WgArchive *archive, guint32 volume)
{
  g_autofree char *name = name_valve_volume (archive, volume);
  const char *client = strcasestr (name, "client_"), *server = strcasestr (name, "server_");

  return g_strdup (client != NULL && server != NULL ? MIN (client, server)
                                                    : client ?: server ?: name);
}

const WgArchiveFormat wg_vpk1_format = {
  "vpk1",
  N_ ("VPK archive"),
  recognise_vpk1,
  read_directory,
  locate_valve,
  name_valve_volume,
  .crc_kind = WG_CRC_ADVISORY,
};
const WgArchiveFormat wg_vpk2_format = {
  "vpk2",       N_ ("VPK archive"), recognise_vpk2,      read_directory,
  locate_valve, name_valve_volume,  .extensions = "vpk", .crc_kind = WG_CRC_ADVISORY,
};
const WgArchiveFormat wg_respawn_format = {
  "respawn",      N_ ("Respawn VPK archive"), recognise_respawn,           read_directory,
  locate_respawn, name_respawn_volume,        .crc_kind = WG_CRC_ADVISORY,
};
