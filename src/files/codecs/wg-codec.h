/* Reading compressed data at any offset, in bounded memory. The data is unpacked a block at a time,
 * and both the blocks and the decoders paused between them are kept in caches. Any thread may read.
 */
#pragma once

#include "base/wg-source.h"

#define WG_CODEC_BLOCK_BYTES (1 << 20)

typedef struct _WgStreamCodec WgStreamCodec;

/* A run of a file's content, and how it is kept. It borrows its source. */
typedef struct
{
  WgLocation packed;
  guint64 size;               /* unpacked */
  const WgStreamCodec *codec; /* NULL if it is stored as it is */
} WgChunk;

/* One method of compression. A decoder holds no source: each call is given the same chunk again. */
struct _WgStreamCodec
{
  const char *name;
  /* Returns a decoder at the start of the chunk, and says how much memory it takes. */
  gpointer (*start) (const WgChunk *chunk, gsize *memory, GError **error);
  /* Unpacks the next `size` bytes, or fewer at the end of the stream. Returns how many, or -1. */
  gssize (*read) (gpointer decoder, const WgChunk *chunk, guint8 *out, gsize size, GError **error);
  /* May be NULL, and then reading backwards can mean starting again. */
  gpointer (*copy) (gpointer decoder);
  GDestroyNotify free;
};

/* The range must lie within the chunk. An error's offset counts in the packed source. */
gboolean wg_chunk_read (
    const WgChunk *chunk, guint64 offset, gsize size, guint8 *out, GError **error);
/* Unpacks all of a compressed chunk, past the caches. It must come to exactly its size. */
GBytes *wg_chunk_unpack (const WgChunk *chunk, GError **error);
/* Sets the size of a compressed chunk whose format does not state it, by unpacking it. */
gboolean wg_chunk_measure (WgChunk *chunk, guint64 limit, GError **error);
/* Fails if that many bytes are too many to unpack. `offset` is the byte to blame. */
gboolean wg_codec_check_size (guint64 size, gint64 offset, GError **error);

/* For a decoder that has used `position` packed bytes and is to give `wanted` more unpacked ones:
 * reads its next input. The result is empty at the end of the chunk. */
GBytes *wg_chunk_read_input (const WgChunk *chunk, guint64 position, gsize wanted, GError **error);
/* For a decoder: reports damage `position` bytes into the packed data, and returns -1. */
gssize wg_chunk_fail (const WgChunk *chunk, guint64 position, GError **error);
