#include "unreal/archives/wg-uz.h"

#include "unreal/archives/wg-uz-codec.h"
#include "unreal/package/wg-ue-read.h"

#include <glib/gi18n.h>

#define SIGNATURE 1234
#define SIGNATURE_WITH_RUNS 5678

static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  guint32 signature = wg_file_head_get_u32 (head, 0);

  return signature == SIGNATURE || signature == SIGNATURE_WITH_RUNS;
}

static WgChunk
make_chunk (WgArchive *archive, const WgArchiveEntry *entry)
{
  return (WgChunk){ { archive->source, entry->offset, entry->packed_size },
                    entry->size,
                    entry->method == SIGNATURE ? &wg_uz_codec : &wg_uz_runs_codec };
}

static void
read_directory (WgArchive *archive, WgReader *reader)
{
  WgArchiveEntry entry = wg_archive_begin_row (reader);

  entry.method = wg_read_u32 (reader, "Signature");
  g_autofree char *name = wg_ue_read_counted_string (reader, "Name", WG_MAX_NAME_BYTES);
  entry.offset = reader->offset;
  entry.packed_size = wg_reader_get_remaining (reader);

  /* The size is stated nowhere. */
  WgChunk chunk = make_chunk (archive, &entry);
  gboolean ok =
      wg_reader_ok (reader) && wg_chunk_measure (&chunk, WG_MAX_UZ_BYTES, &archive->error);
  entry.size = chunk.size;
  wg_archive_end_row (archive, reader, &entry, ok ? name : NULL);
  wg_read_span (reader, "Data", entry.packed_size);
}

static gboolean
locate (WgArchive *archive,
        const WgArchiveEntry *entry,
        const WgLocation *data,
        WgEntryOrigin *origin,
        GError **error)
{
  return wg_entry_origin_add_chunk (origin, data, entry->offset, entry->packed_size, entry->size,
                                    make_chunk (archive, entry).codec, error);
}

const WgArchiveFormat wg_uz_format = {
  "uz",   N_ ("Unreal download"), recognise,       read_directory,
  locate, .extensions = "uz",     .is_flat = TRUE, .is_wrapper = TRUE,
};
