#include "files/codecs/wg-inflate.h"

#define ZLIB_CONST
#include <zlib.h>

/* The window and the tables, as zlib's manual gives them. */
#define DECODER_BYTES (40 * 1024L)

/* zlib then runs out of memory as the rest of the program does, so starting and copying cannot
 * fail.
 */
static void *
allocate (void *opaque, uInt count, uInt size)
{
  return g_malloc_n (count, size);
}

static void
release (void *opaque, void *memory)
{
  g_free (memory);
}

static gpointer
inflate_start (const WgChunk *chunk, gsize *memory, GError **error)
{
  z_stream *stream =
      g_memdup2 (&(z_stream){ .zalloc = allocate, .zfree = release }, sizeof *stream);

  inflateInit2 (stream, -MAX_WBITS);
  *memory = DECODER_BYTES;
  return stream;
}

static gssize
inflate_read (gpointer decoder, const WgChunk *chunk, guint8 *out, gsize size, GError **error)
{
  z_stream *stream = decoder;
  int status = Z_OK;

  stream->next_out = out;
  stream->avail_out = size;
  while (status == Z_OK && stream->avail_out > 0)
    {
      g_autoptr (GBytes) input = wg_chunk_read_input (chunk, stream->total_in, size, error);

      if (input == NULL)
        return -1;
      stream->next_in = g_bytes_get_data (input, NULL);
      stream->avail_in = g_bytes_get_size (input);
      status = inflate (stream, Z_NO_FLUSH);
    }
  return status == Z_OK || status == Z_STREAM_END ? (gssize) (size - stream->avail_out)
                                                  : wg_chunk_fail (chunk, stream->total_in, error);
}

static gpointer
inflate_copy (gpointer decoder)
{
  z_stream *copy = g_new0 (z_stream, 1);

  inflateCopy (copy, decoder);
  return copy;
}

static void
inflate_free (gpointer decoder)
{
  inflateEnd (decoder);
  g_free (decoder);
}

const WgStreamCodec wg_inflate_codec = { "deflate", inflate_start, inflate_read, inflate_copy,
                                         inflate_free };
