#include "files/wg-lzma.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <lzma.h>
#include <stdlib.h>

#define PROPERTY_BYTES 5
/* What the range coder may leave unread of a stream without an end marker. */
#define UNREAD_BYTES 4

static gboolean
start_decoder (lzma_stream *stream, const guint8 *properties, guint64 size)
{
  lzma_filter filters[] = { { LZMA_FILTER_LZMA1, NULL }, { LZMA_VLI_UNKNOWN, NULL } };

  if (lzma_properties_decode (filters, NULL, properties, PROPERTY_BYTES) != LZMA_OK)
    return FALSE;

  /* The dictionary is allocated, so the file's figure for it is not to be trusted. */
  lzma_options_lzma *options = filters[0].options;
  options->dict_size = MAX (LZMA_DICT_SIZE_MIN, MIN (options->dict_size, size));
  gboolean ok = lzma_raw_decoder (stream, filters) == LZMA_OK;
  free (options);
  return ok;
}

/* The output grows with what really comes out, not with what the file claims. */
static void
run_decoder (lzma_stream *stream, GByteArray *out, guint64 limit)
{
  for (lzma_ret status = LZMA_OK; status == LZMA_OK && stream->total_out < limit;)
    {
      g_byte_array_set_size (out, MIN (limit, stream->total_out + WG_MIB));
      stream->next_out = out->data + stream->total_out;
      stream->avail_out = out->len - stream->total_out;
      status = lzma_code (stream, LZMA_RUN);
    }
  g_byte_array_set_size (out, stream->total_out);
}

/* After the stated bytes there must be an end marker, or the end of the input. */
static gboolean
has_more (lzma_stream *stream)
{
  guint8 byte;

  if (stream->avail_in <= UNREAD_BYTES)
    return FALSE;
  stream->next_out = &byte;
  stream->avail_out = 1;
  gboolean more = lzma_code (stream, LZMA_RUN) <= LZMA_STREAM_END && stream->avail_out == 0;
  stream->next_out = NULL;
  return more;
}

GBytes *
wg_lzma_unpack (const WgLocation *packed, guint64 size, GError **error)
{
  g_autoptr (GBytes) input = wg_location_read_packed (packed, size, error);
  if (input == NULL)
    return NULL;

  const guint8 *bytes = g_bytes_get_data (input, NULL);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  lzma_stream stream = LZMA_STREAM_INIT;
  if (packed->size > PROPERTY_BYTES && start_decoder (&stream, bytes, size))
    {
      stream.next_in = bytes + PROPERTY_BYTES;
      stream.avail_in = packed->size - PROPERTY_BYTES;
      run_decoder (&stream, out, size);
    }
  gboolean too_long = out->len == size && has_more (&stream);
  lzma_end (&stream);

  if (out->len < size)
    wg_fail_at (error, WG_ERROR_DAMAGED, packed->offset,
                _ ("The LZMA data is damaged: it gives %u bytes of %" PRIu64 "."), out->len, size);
  else if (too_long)
    wg_fail_at (error, WG_ERROR_DAMAGED, packed->offset,
                _ ("The LZMA data unpacks to more than its stated %" PRIu64 " bytes."), size);
  else
    return g_byte_array_free_to_bytes (g_steal_pointer (&out));
  return NULL;
}
