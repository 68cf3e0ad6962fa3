#include "files/wg-archive.h"

#include "base/wg-job.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

/* What an entry counts as beside its size, so that millions of empty ones are bounded too. */
#define ENTRY_COST 16384.0
/* This leaves room for the archives that a real one may hold. */
#define AMPLE_SHARE 16
#define FIXED_BYTES 32768
#define INDEX_BYTES_PER_ENTRY (2 * sizeof (char *) + sizeof (guint))

static WgArchive *
archive_new (const WgArchiveFormat *format,
             WgSource *source,
             const WgLocation *bytes,
             const WgFolderAccess *folders)
{
  WgArchive *archive = g_atomic_rc_box_new0 (WgArchive);

  archive->format = format;
  archive->source = wg_source_ref (source);
  archive->bytes = (WgLocation){ wg_source_ref (bytes->source), bytes->offset, bytes->size };
  archive->entries = g_array_new (FALSE, FALSE, sizeof (WgArchiveEntry));
  archive->warnings = wg_problems_new ();
  archive->volumes = wg_volumes_new (wg_source_get_path (source), folders);
  archive->names = g_string_chunk_new (4096);
  archive->entry_limit = G_MAXUINT;
  g_mutex_init (&archive->mutex);
  return archive;
}

static void
read_directory (WgArchive *archive, WgField *sink)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &archive->bytes, sink);
  archive->format->read_directory (archive, &reader);
  if (archive->error == NULL)
    wg_reader_finish (&reader, &archive->error);
}

WgArchive *
wg_archive_read (const WgArchiveFormat *format,
                 WgSource *source,
                 const WgLocation *bytes,
                 const WgFolderAccess *folders)
{
  g_return_val_if_fail (format != NULL && format->read_directory != NULL, NULL);
  g_return_val_if_fail (source != NULL && bytes != NULL, NULL);

  WgArchive *archive = archive_new (format, source, bytes, folders);

  read_directory (archive, NULL);
  return archive;
}

WgArchive *
wg_archive_ref (WgArchive *archive)
{
  return g_atomic_rc_box_acquire (archive);
}

static void
archive_clear (gpointer data)
{
  WgArchive *archive = data;

  g_clear_pointer (&archive->index, wg_archive_index_free);
  g_mutex_clear (&archive->mutex);
  g_string_chunk_free (archive->names);
  wg_volumes_free (archive->volumes);
  wg_problems_unref (archive->warnings);
  g_clear_error (&archive->error);
  g_array_unref (archive->entries);
  wg_source_unref (archive->bytes.source);
  wg_source_unref (archive->source);
}

void
wg_archive_unref (WgArchive *archive)
{
  g_atomic_rc_box_release_full (archive, archive_clear);
}

gsize
wg_archive_get_memory (WgArchive *archive)
{
  g_return_val_if_fail (archive != NULL, 0);

  gsize unpacked = archive->bytes.source != archive->source ? archive->bytes.size : 0;

  return FIXED_BYTES + unpacked + archive->names_size +
         archive->entries->len * (sizeof (WgArchiveEntry) + INDEX_BYTES_PER_ENTRY);
}

const WgArchiveEntry *
wg_archive_get_entry (WgArchive *archive, guint index)
{
  g_return_val_if_fail (archive != NULL && index < archive->entries->len, NULL);

  return &g_array_index (archive->entries, WgArchiveEntry, index);
}

WgLocation
wg_archive_get_row (WgArchive *archive, const WgArchiveEntry *entry)
{
  return (WgLocation){ archive->bytes.source, entry->row_offset, entry->row_size };
}

void
wg_archive_describe (WgArchive *archive, WgField *sink)
{
  g_return_if_fail (archive != NULL && sink != NULL);

  g_autoptr (WgArchive) again = archive_new (archive->format, archive->source, &archive->bytes,
                                             wg_volumes_get_access (archive->volumes));
  guint count = archive->entries->len;

  again->entry_limit = count > WG_MAX_ENTRIES_WITH_FIELDS ? WG_MAX_ENTRIES_WITH_FIELDS : G_MAXUINT;
  read_directory (again, sink);
  if (count <= again->entry_limit)
    return;

  const WgArchiveEntry *last = wg_archive_get_entry (archive, count - 1);
  WgLocation rest =
      wg_archive_get_row (archive, wg_archive_get_entry (archive, again->entry_limit));
  rest.size = last->row_offset + last->row_size - rest.offset;
  wg_field_set_note (wg_field_add (sink, _ ("More entries"), "entry", &rest),
                     _ ("%u more, each with its own row in the tree"), count - again->entry_limit);
}

WgArchiveIndex *
wg_archive_get_index (WgArchive *archive)
{
  g_return_val_if_fail (archive != NULL, NULL);

  if (g_once_init_enter (&archive->index))
    {
      guint count = archive->entries->len;
      const char **names = g_new (const char *, count);

      for (guint i = 0; i < count; i++)
        names[i] = g_array_index (archive->entries, WgArchiveEntry, i).name;
      g_once_init_leave (&archive->index,
                         wg_archive_index_new (names, count, archive->format->is_flat));
    }
  return archive->index;
}

static WgSource *
open_volume (WgArchive *archive, guint32 volume, GError **error)
{
  g_autofree char *name = archive->format->name_volume (archive, volume);

  return wg_volumes_open (archive->volumes, name, error);
}

guint
wg_archive_count_unreachable (WgArchive *archive, GError **error)
{
  g_return_val_if_fail (archive != NULL, 0);

  g_autoptr (GHashTable) is_there = g_hash_table_new (NULL, NULL);
  guint count = 0;

  for (guint i = 0; i < archive->entries->len; i++)
    {
      const WgArchiveEntry *entry = &g_array_index (archive->entries, WgArchiveEntry, i);
      gpointer key = GUINT_TO_POINTER (entry->volume);

      if (entry->volume == WG_NO_VOLUME || entry->packed_size == 0)
        continue;
      if (!g_hash_table_contains (is_there, key))
        {
          g_autoptr (WgSource) volume =
              open_volume (archive, entry->volume, count == 0 ? error : NULL);

          g_hash_table_insert (is_there, key, GINT_TO_POINTER (volume != NULL));
        }
      count += g_hash_table_lookup (is_there, key) == NULL;
    }
  return count;
}

static double
get_allowance (WgSource *source)
{
  const WgEntryOrigin *origin = wg_entry_get_origin (source);

  return origin != NULL ? origin->allowance
                        : WG_ARCHIVE_EXPANSION_ALLOWANCE +
                              (double) wg_source_get_size (source) * WG_MAX_ARCHIVE_EXPANSION_RATIO;
}

/* An entry that claims more than can be true is refused by itself, and takes no share. */
static double
get_cost (WgArchive *archive, const WgArchiveEntry *entry)
{
  gboolean is_refused = entry->method != 0
                            ? entry->size > WG_MAX_UNPACKED_BYTES
                            : entry->volume == WG_NO_VOLUME && entry->size > archive->bytes.size;

  return ENTRY_COST + (is_refused ? 0 : (double) entry->size);
}

/* Returns the allowance divided by the cost of all entries. With `opens_volumes`, a data file that
 * is there adds its own allowance, and the entries of one that is missing cost nothing. */
static double
measure_share (WgArchive *archive, gboolean opens_volumes)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL),
                         missing = g_hash_table_new (NULL, NULL);
  double allowance = get_allowance (archive->source), cost = 0;

  for (guint i = 0; i < archive->entries->len; i++)
    {
      const WgArchiveEntry *entry = &g_array_index (archive->entries, WgArchiveEntry, i);
      gpointer key = GUINT_TO_POINTER (entry->volume);

      if (opens_volumes && entry->volume != WG_NO_VOLUME && g_hash_table_add (seen, key))
        {
          g_autoptr (WgSource) volume = open_volume (archive, entry->volume, NULL);

          if (volume != NULL)
            allowance += get_allowance (volume);
          else
            g_hash_table_add (missing, key);
        }
      if (!opens_volumes || !g_hash_table_contains (missing, key))
        cost += get_cost (archive, entry);
    }
  return allowance / MAX (cost, ENTRY_COST);
}

static double
get_share (WgArchive *archive)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&archive->mutex);
  double share = archive->share ?: measure_share (archive, FALSE);

  /* A set can have hundreds of data files, so they are only opened if they could matter. */
  if (archive->share == 0 && share < AMPLE_SHARE && archive->format->name_volume != NULL)
    share = measure_share (archive, TRUE);
  if (!wg_job_is_cancelled ())
    archive->share = share;
  return share;
}

gboolean
wg_archive_check_expansion (WgArchive *archive, GError **error)
{
  g_return_val_if_fail (archive != NULL, FALSE);

  return get_share (archive) >= 1 ||
         wg_fail (
             error, WG_ERROR_LIMIT,
             _ ("The files in %s would unpack to more than the limit, which is %ld MiB plus %d "
                "times the size on the disk."),
             wg_source_get_name (archive->source), WG_ARCHIVE_EXPANSION_ALLOWANCE / WG_MIB,
             WG_MAX_ARCHIVE_EXPANSION_RATIO);
}

char *
wg_archive_dup_entry_path (WgArchive *archive, guint index)
{
  g_return_val_if_fail (archive != NULL && index < archive->entries->len, NULL);

  return g_strconcat (wg_source_get_path (archive->source), "/",
                      wg_archive_index_get_path (wg_archive_get_index (archive), index), NULL);
}

static gboolean
locate (WgArchive *archive,
        const WgArchiveEntry *entry,
        const WgLocation *data,
        WgEntryOrigin *origin,
        GError **error)
{
  if (entry->method != 0 && !wg_codec_check_size (entry->size, WG_NO_OFFSET, error))
    return FALSE;
  if (archive->format->locate != NULL)
    return archive->format->locate (archive, entry, data, origin, error);
  return wg_entry_origin_add_chunk (origin, data, entry->offset, entry->packed_size, entry->size,
                                    NULL, error);
}

WgSource *
wg_archive_open_entry (WgArchive *archive, guint index, GError **error)
{
  g_return_val_if_fail (archive != NULL && index < archive->entries->len, NULL);

  const WgArchiveEntry *entry = wg_archive_get_entry (archive, index);
  const WgEntryOrigin *outer = wg_entry_get_origin (archive->source);
  gboolean needs_volume = entry->volume != WG_NO_VOLUME && entry->packed_size > 0;
  g_autoptr (WgSource) volume = needs_volume ? open_volume (archive, entry->volume, error) : NULL;

  if (needs_volume && volume == NULL)
    return NULL;

  if (!wg_archive_check_expansion (archive, error))
    return NULL;

  g_autoptr (GArray) chunks = g_array_new (FALSE, FALSE, sizeof (WgChunk));
  WgLocation data = volume != NULL ? wg_source_get_whole (volume) : archive->bytes;
  WgEntryOrigin origin = { .format = archive->format->id,
                           .type = entry->type,
                           .row = wg_archive_get_row (archive, entry),
                           .chunks = chunks,
                           .crc_kind = archive->format->crc_kind,
                           .crc = entry->crc,
                           .depth = outer != NULL ? outer->depth + 1 : 1,
                           .allowance = get_share (archive) * get_cost (archive, entry) };
  if (!locate (archive, entry, &data, &origin, error))
    return NULL;

  g_autofree char *path = wg_archive_dup_entry_path (archive, index);
  origin.chunks = g_steal_pointer (&chunks);
  return wg_entry_source_new (path, &origin);
}

gboolean
wg_archive_seek_directory (WgArchive *archive, WgReader *reader, guint64 offset)
{
  g_return_val_if_fail (archive != NULL && reader != NULL, FALSE);

  if (offset <= archive->bytes.size)
    return wg_reader_seek (reader, archive->bytes.offset + offset);
  return wg_reader_fail (reader,
                         _ ("The directory should be at byte %" PRIu64 ", but the archive has only "
                            "%" PRIu64 ". It may have been cut short: copy or download it again."),
                         offset, archive->bytes.size);
}

WgArchiveEntry
wg_archive_begin_row (WgReader *reader)
{
  wg_reader_begin (reader, "Entry", "entry");
  return (WgArchiveEntry){ .row_offset = reader->offset, .volume = WG_NO_VOLUME };
}

static gboolean
has_room_for (WgArchive *archive, WgReader *reader, guint64 offset, gsize name_size)
{
  if (archive->entries->len >= WG_MAX_ARCHIVE_ENTRIES)
    return wg_reader_fail_at (
        reader, WG_ERROR_LIMIT, offset,
        _ ("The archive has more than the limit of %d entries. The rest are left out."),
        WG_MAX_ARCHIVE_ENTRIES);
  if (name_size > WG_MAX_ENTRY_NAME_BYTES)
    return wg_reader_fail_at (reader, WG_ERROR_LIMIT, offset,
                              _ ("A name in the archive is longer than the limit of %d bytes. It "
                                 "and those after it are left out."),
                              WG_MAX_ENTRY_NAME_BYTES);
  if (archive->names_size + name_size > WG_MAX_ARCHIVE_NAME_BYTES)
    return wg_reader_fail_at (reader, WG_ERROR_LIMIT, offset,
                              _ ("The names in the archive come to more than the limit of %ld MiB. "
                                 "The rest are left out."),
                              WG_MAX_ARCHIVE_NAME_BYTES / WG_MIB);
  return wg_reader_ok (reader);
}

gboolean
wg_archive_end_row (WgArchive *archive,
                    WgReader *reader,
                    const WgArchiveEntry *entry,
                    const char *name)
{
  g_return_val_if_fail (archive != NULL && reader != NULL && entry != NULL, FALSE);

  gsize name_size = name != NULL ? strlen (name) : 0;

  wg_reader_end (reader);
  if (name == NULL || !has_room_for (archive, reader, entry->row_offset, name_size))
    return wg_reader_ok (reader);

  WgField *row = wg_reader_last (reader);
  if (row != NULL)
    {
      g_autofree char *text = wg_text_from_bytes ((const guint8 *) name, name_size),
                      *shown = wg_text_make_visible (text), *size = g_format_size (entry->size);
      const char *last = shown + strlen (shown);

      /* The folders would fill a narrow column, so the name comes first by itself. */
      while (last > shown && strchr ("/\\", last[-1]) == NULL)
        last--;
      wg_field_set_name (row, "%s", *last != '\0' ? last : shown);
      if (last != shown)
        wg_field_set_text (row, "%s", text);
      wg_field_set_note (row, "%s", size);
      row->link = archive->entries->len + 1;
    }

  WgArchiveEntry added = *entry;
  added.name = g_string_chunk_insert_len (archive->names, name, name_size);
  added.row_size = reader->offset - entry->row_offset;
  archive->names_size += name_size + 1;
  g_array_append_val (archive->entries, added);
  return archive->entries->len < archive->entry_limit;
}

void
wg_archive_read_name (WgReader *reader, gsize size, GString *name)
{
  g_return_if_fail (reader != NULL && name != NULL);

  guint64 start = reader->offset;

  g_string_set_size (name, size);
  wg_read_bytes (reader, NULL, size, name->str);
  g_string_truncate (name, strlen (name->str));

  WgField *field = wg_reader_record (reader, "Name", "text", start);
  if (field != NULL)
    {
      g_autofree char *text = wg_text_from_bytes ((const guint8 *) name->str, name->len);
      wg_field_set_text (field, "%s", text);
    }
}
