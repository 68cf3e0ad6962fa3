#include "files/wg-entry.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <zlib.h>

typedef struct
{
  WgEntryOrigin origin;
  guint64 ends[]; /* where each chunk ends in the entry */
} Entry;

gboolean
wg_entry_origin_add_chunk (WgEntryOrigin *origin,
                           const WgLocation *data,
                           guint64 offset,
                           guint64 packed_size,
                           guint64 size,
                           const WgStreamCodec *codec,
                           GError **error)
{
  g_return_val_if_fail (origin != NULL && data != NULL, FALSE);

  if (size == 0)
    return TRUE;
  if (codec == NULL ? packed_size != size : packed_size == 0)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("The archive’s directory says that this file has %" PRIu64
                       " bytes, but keeps it in %" PRIu64 ". Copy or download the archive again."),
                    size, packed_size);
  if (offset > data->size || packed_size > data->size - offset)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("This file should take %" PRIu64 " bytes from byte %" PRIu64
                       " of %s, which ends before that. It may have been cut short: copy or "
                       "download it again."),
                    packed_size, data->offset + offset, wg_source_get_name (data->source));

  WgChunk chunk = { { data->source, data->offset + offset, packed_size }, size, codec };
  g_array_append_val (origin->chunks, chunk);
  return TRUE;
}

static const WgChunk *
get_chunk (const Entry *entry, guint index)
{
  return &g_array_index (entry->origin.chunks, WgChunk, index);
}

static guint
find_chunk (const Entry *entry, guint64 offset)
{
  guint low = 0, high = entry->origin.chunks->len - 1;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (entry->ends[middle] <= offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The error will be reported under the entry's path, but its offset counts in the packed file. */
static gboolean
fail_in_chunk (const WgChunk *chunk, guint64 offset, const GError *cause, GError **error)
{
  if (wg_error_get_offset (cause) == WG_NO_OFFSET)
    g_propagate_error (error, g_error_copy (cause));
  else
    wg_fail_at (error, cause->code, offset, _ ("%s The fault is at byte %" PRId64 " of %s."),
                cause->message, wg_error_get_offset (cause),
                wg_source_get_name (chunk->packed.source));
  return FALSE;
}

static gboolean
entry_read (gpointer data, guint64 offset, gsize size, guint8 *buffer, GError **error)
{
  const Entry *entry = data;

  for (guint index = find_chunk (entry, offset); size > 0; index++)
    {
      const WgChunk *chunk = get_chunk (entry, index);
      guint64 start = entry->ends[index] - chunk->size;
      gsize count = MIN (size, entry->ends[index] - offset);
      g_autoptr (GError) cause = NULL;

      if (!wg_chunk_read (chunk, offset - start, count, buffer, &cause))
        return fail_in_chunk (chunk, start, cause, error);
      offset += count;
      buffer += count;
      size -= count;
    }
  return TRUE;
}

static gboolean
entry_check (gpointer data, GError **error)
{
  const Entry *entry = data;
  const WgSource *checked = entry->origin.row.source;

  if (!wg_source_check (checked, error))
    return FALSE;
  for (guint i = 0; i < entry->origin.chunks->len; i++)
    {
      const WgSource *source = get_chunk (entry, i)->packed.source;

      if (source != checked && !wg_source_check (source, error))
        return FALSE;
      checked = source;
    }
  return TRUE;
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  for (guint i = 0; i < entry->origin.chunks->len; i++)
    wg_source_unref (get_chunk (entry, i)->packed.source);
  g_array_unref (entry->origin.chunks);
  wg_source_unref (entry->origin.row.source);
  g_free (entry);
}

static const WgSourceProvider provider = { entry_read, entry_check, entry_free };

WgSource *
wg_entry_source_new (const char *path, const WgEntryOrigin *origin)
{
  g_return_val_if_fail (path != NULL && origin != NULL && origin->row.source != NULL, NULL);

  Entry *entry = g_malloc (sizeof (Entry) + origin->chunks->len * sizeof (guint64));
  guint64 size = 0;

  entry->origin = *origin;
  wg_source_ref (origin->row.source);
  for (guint i = 0; i < origin->chunks->len; i++)
    {
      wg_source_ref (get_chunk (entry, i)->packed.source);
      entry->ends[i] = size += get_chunk (entry, i)->size;
    }
  return wg_source_new_for_provider (path, size, &provider, entry);
}

const WgEntryOrigin *
wg_entry_get_origin (const WgSource *source)
{
  const Entry *entry = wg_source_get_provider_data (source, &provider);

  return entry != NULL ? &entry->origin : NULL;
}

static gboolean
is_compressed (const WgEntryOrigin *origin)
{
  for (guint i = 0; i < origin->chunks->len; i++)
    if (g_array_index (origin->chunks, WgChunk, i).codec != NULL)
      return TRUE;
  return FALSE;
}

gboolean
wg_entry_verify (WgSource *source, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (source != NULL, FALSE);

  const WgEntryOrigin *origin = wg_entry_get_origin (source);
  if (origin == NULL || (origin->crc_kind == WG_CRC_NONE && !is_compressed (origin)))
    return TRUE;

  guint64 size = wg_source_get_size (source);
  g_autofree guint8 *block = g_malloc (MIN (size, WG_CODEC_BLOCK_BYTES));
  guint32 crc = 0;
  for (guint64 at = 0; at < size; at += WG_CODEC_BLOCK_BYTES)
    {
      gsize count = MIN (WG_CODEC_BLOCK_BYTES, size - at);

      if (!wg_source_read (source, at, count, block, error))
        return FALSE;
      crc = crc32 (crc, block, count);
    }

  if (crc != origin->crc && origin->crc_kind == WG_CRC_BINDING)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("The file is damaged: its CRC is %08x, but the archive’s directory says "
                       "%08x. Copy or download the archive again."),
                    crc, origin->crc);
  if (crc != origin->crc && origin->crc_kind == WG_CRC_ADVISORY)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (source), NULL, WG_NO_OFFSET,
                     _ ("The file’s CRC is %08x, but the archive’s directory says %08x. Unless a "
                        "mod has edited it in place, it is damaged."),
                     crc, origin->crc);
  return TRUE;
}
