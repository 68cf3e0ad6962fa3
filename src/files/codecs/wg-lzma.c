#include "files/codecs/wg-lzma.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <lzma.h>

#define PROPERTY_BYTES 5
/* What the range coder may leave unread of a stream without an end marker. */
#define UNREAD_BYTES 4

static gpointer
lzma_start (const WgChunk *chunk, gsize *memory, GError **error)
{
  lzma_filter filters[] = { { LZMA_FILTER_LZMA1, NULL }, { LZMA_VLI_UNKNOWN, NULL } };
  guint8 properties[PROPERTY_BYTES];

  if (!wg_source_read (chunk->packed.source, chunk->packed.offset,
                       MIN (PROPERTY_BYTES, chunk->packed.size), properties, error))
    return NULL;
  if (chunk->packed.size <= PROPERTY_BYTES ||
      lzma_properties_decode (filters, NULL, properties, PROPERTY_BYTES) != LZMA_OK)
    {
      wg_chunk_fail (chunk, 0, error);
      return NULL;
    }

  /* The dictionary is allocated, so the file's figure for it is not to be trusted. */
  g_autofree lzma_options_lzma *options = filters[0].options;
  g_autofree lzma_stream *stream = g_new0 (lzma_stream, 1);
  options->dict_size = MAX (LZMA_DICT_SIZE_MIN, MIN (options->dict_size, chunk->size));
  *memory = lzma_raw_decoder_memusage (filters);
  if (options->dict_size > WG_MAX_LZMA_DICTIONARY_BYTES)
    wg_fail_at (error, WG_ERROR_LIMIT, chunk->packed.offset,
                _ ("The LZMA data needs a dictionary larger than the limit of %ld MiB."),
                WG_MAX_LZMA_DICTIONARY_BYTES / WG_MIB);
  else if (lzma_raw_decoder (stream, filters) != LZMA_OK)
    wg_chunk_fail (chunk, 0, error);
  else
    return g_steal_pointer (&stream);
  return NULL;
}

/* Stops early where the stream ends or is damaged, and fails only if the input cannot be read. */
static gboolean
run (lzma_stream *stream, const WgChunk *chunk, gsize size, GError **error)
{
  stream->avail_out = size;
  for (lzma_ret status = LZMA_OK; status == LZMA_OK && stream->avail_out > 0;)
    {
      g_autoptr (GBytes) input =
          wg_chunk_read_input (chunk, PROPERTY_BYTES + stream->total_in, size, error);

      if (input == NULL)
        return FALSE;
      stream->next_in = g_bytes_get_data (input, &stream->avail_in);
      status = lzma_code (stream, LZMA_RUN);
    }
  return TRUE;
}

static gssize
lzma_read (gpointer decoder, const WgChunk *chunk, guint8 *out, gsize size, GError **error)
{
  lzma_stream *stream = decoder;
  gsize stated = MIN (size, chunk->size - stream->total_out);

  stream->next_out = out;
  if (!run (stream, chunk, stated, error))
    return -1;
  /* After the stated bytes there must be an end marker, or the end of the input. */
  if (stream->avail_out == 0 &&
      PROPERTY_BYTES + stream->total_in + UNREAD_BYTES < chunk->packed.size &&
      !run (stream, chunk, size - stated, error))
    return -1;
  return stream->next_out - out;
}

static void
lzma_free (gpointer decoder)
{
  lzma_end (decoder);
  g_free (decoder);
}

const WgStreamCodec wg_lzma_codec = { "LZMA", lzma_start, lzma_read, NULL, lzma_free };
