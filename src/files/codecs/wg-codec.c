#include "files/codecs/wg-codec.h"

#include "base/wg-cache.h"
#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>

/* Listing a folder reads the signature of every file, which must not cost a block each. */
#define PEEK_BYTES 64
#define LEAST_INPUT_BYTES 4096
#define MOST_INPUT_BYTES (256 * 1024L)

typedef struct
{
  const WgStreamCodec *codec;
  gpointer state;
  gsize memory;
} Decoder;

static void
decoder_free (Decoder *decoder)
{
  decoder->codec->free (decoder->state);
  g_free (decoder);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Decoder, decoder_free)

static WgCache blocks = { WG_UNPACKED_CACHE_BYTES, 0, (GBoxedCopyFunc) g_bytes_ref,
                          (GDestroyNotify) g_bytes_unref };
/* A decoder lies under the key of the block that it would unpack next. */
static WgCache decoders = { WG_DECODER_CACHE_BYTES, 2, NULL, (GDestroyNotify) decoder_free };

static char *
make_key (const WgChunk *chunk, guint64 index)
{
  return g_strdup_printf ("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %s %" PRIu64,
                          wg_source_get_id (chunk->packed.source), chunk->packed.offset,
                          chunk->packed.size, chunk->size, chunk->codec->name, index);
}

static Decoder *
decoder_new (const WgChunk *chunk, GError **error)
{
  Decoder decoder = { chunk->codec };

  decoder.state = chunk->codec->start (chunk, &decoder.memory, error);
  return decoder.state != NULL ? g_memdup2 (&decoder, sizeof decoder) : NULL;
}

/* Leaves a copy of the decoder in front of a block, if its codec can make one. */
static void
save_checkpoint (const Decoder *decoder, const WgChunk *chunk, guint64 index)
{
  if (index == 0 || decoder->codec->copy == NULL)
    return;

  g_autofree char *key = make_key (chunk, index);
  Decoder copy = { decoder->codec, decoder->codec->copy (decoder->state), decoder->memory };
  wg_cache_insert (&decoders, key, g_memdup2 (&copy, sizeof copy), copy.memory);
}

/* Returns the nearest decoder that is not past block `*index`, and lowers that to where it is. */
static Decoder *
resume (const WgChunk *chunk, guint64 *index, GError **error)
{
  for (; *index > 0; --*index)
    {
      g_autofree char *key = make_key (chunk, *index);
      Decoder *decoder = wg_cache_steal (&decoders, key);

      if (decoder != NULL)
        return decoder;
    }
  return decoder_new (chunk, error);
}

static gboolean
is_last_block (const WgChunk *chunk, guint64 index)
{
  return (index + 1) * WG_CODEC_BLOCK_BYTES >= chunk->size;
}

static GBytes *
unpack_block (Decoder *decoder, const WgChunk *chunk, guint64 index, GError **error)
{
  guint64 start = index * WG_CODEC_BLOCK_BYTES;
  gsize size = MIN (WG_CODEC_BLOCK_BYTES, chunk->size - start);
  g_autofree guint8 *data = g_malloc (size + 1);
  /* Asking for one byte too many shows whether the stream ends where it should. */
  gssize count =
      chunk->codec->read (decoder->state, chunk, data, size + is_last_block (chunk, index), error);

  if (count == (gssize) size)
    return g_bytes_new_take (g_steal_pointer (&data), size);
  if (count > (gssize) size)
    wg_fail_at (error, WG_ERROR_DAMAGED, chunk->packed.offset,
                _ ("The %s data unpacks to more than its stated %" PRIu64 " bytes."),
                chunk->codec->name, chunk->size);
  else if (count >= 0)
    wg_fail_at (error, WG_ERROR_DAMAGED, chunk->packed.offset,
                _ ("The %s data is damaged: it gives %" PRIu64 " bytes of %" PRIu64
                   ". Copy or download the file again."),
                chunk->codec->name, start + count, chunk->size);
  return NULL;
}

static void
keep_block (const WgChunk *chunk, guint64 index, GBytes *block)
{
  g_autofree char *key = make_key (chunk, index);

  wg_cache_insert (&blocks, key, g_bytes_ref (block), g_bytes_get_size (block));
}

static GBytes *
unpack_up_to (const WgChunk *chunk, guint64 wanted, GError **error)
{
  guint64 index = wanted;
  g_autoptr (Decoder) decoder = resume (chunk, &index, error);
  GBytes *block = NULL;

  for (; decoder != NULL && index <= wanted; index++)
    {
      save_checkpoint (decoder, chunk, index);
      g_clear_pointer (&block, g_bytes_unref);
      block = unpack_block (decoder, chunk, index, error);
      if (block == NULL)
        return NULL;
      keep_block (chunk, index, block);
    }
  if (decoder != NULL && !is_last_block (chunk, wanted))
    {
      g_autofree char *key = make_key (chunk, index);
      gsize memory = decoder->memory;

      wg_cache_insert (&decoders, key, g_steal_pointer (&decoder), memory);
    }
  return block;
}

/* A failure here is not reported, because the ordinary way of reading will meet it again. */
static gboolean
peek (const WgChunk *chunk, gsize size, guint8 *out)
{
  g_autoptr (Decoder) decoder = decoder_new (chunk, NULL);

  return decoder != NULL &&
         chunk->codec->read (decoder->state, chunk, out, size, NULL) == (gssize) size;
}

gboolean
wg_chunk_read (const WgChunk *chunk, guint64 offset, gsize size, guint8 *out, GError **error)
{
  g_return_val_if_fail (chunk != NULL && offset + size <= chunk->size, FALSE);

  if (chunk->codec == NULL)
    return wg_source_read (chunk->packed.source, chunk->packed.offset + offset, size, out, error);

  for (gsize done = 0; done < size;)
    {
      guint64 index = (offset + done) / WG_CODEC_BLOCK_BYTES;
      gsize skip = (offset + done) % WG_CODEC_BLOCK_BYTES;
      g_autofree char *key = make_key (chunk, index);
      g_autoptr (GBytes) block = wg_cache_lookup (&blocks, key);

      if (block == NULL && offset == 0 && size <= PEEK_BYTES && size < chunk->size &&
          peek (chunk, size, out))
        return TRUE;
      if (block == NULL && (block = unpack_up_to (chunk, index, error)) == NULL)
        return FALSE;

      gsize count = MIN (size - done, g_bytes_get_size (block) - skip);
      memcpy (out + done, (const guint8 *) g_bytes_get_data (block, NULL) + skip, count);
      done += count;
    }
  return TRUE;
}

gboolean
wg_codec_check_size (guint64 size, gint64 offset, GError **error)
{
  return size <= WG_MAX_UNPACKED_BYTES ||
         wg_fail_at (error, WG_ERROR_LIMIT, offset,
                     _ ("The data would unpack to more than the limit of %ld MiB."),
                     WG_MAX_UNPACKED_BYTES / WG_MIB);
}

GBytes *
wg_chunk_unpack (const WgChunk *chunk, GError **error)
{
  g_return_val_if_fail (chunk != NULL && chunk->codec != NULL, NULL);

  if (!wg_codec_check_size (chunk->size, chunk->packed.offset, error))
    return NULL;

  /* The output grows with what really comes out, and not with what the file claims. */
  g_autoptr (Decoder) decoder = decoder_new (chunk, error);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  for (guint64 index = 0; decoder != NULL; index++)
    {
      g_autoptr (GBytes) block = unpack_block (decoder, chunk, index, error);

      if (block == NULL)
        break;
      g_byte_array_append (out, g_bytes_get_data (block, NULL), g_bytes_get_size (block));
      if (is_last_block (chunk, index))
        return g_byte_array_free_to_bytes (g_steal_pointer (&out));
    }
  return NULL;
}

gboolean
wg_chunk_measure (WgChunk *chunk, guint64 limit, GError **error)
{
  g_return_val_if_fail (chunk != NULL && chunk->codec != NULL, FALSE);

  g_autoptr (Decoder) decoder = decoder_new (chunk, error);
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  if (decoder == NULL)
    return FALSE;
  chunk->size = 0;
  for (gssize count = WG_CODEC_BLOCK_BYTES; count == WG_CODEC_BLOCK_BYTES;)
    {
      g_autofree guint8 *data = g_malloc (WG_CODEC_BLOCK_BYTES);

      count = chunk->codec->read (decoder->state, chunk, data, WG_CODEC_BLOCK_BYTES, error);
      if (count < 0)
        return FALSE;
      chunk->size += count;
      if (chunk->size > limit)
        return wg_fail_at (error, WG_ERROR_LIMIT, chunk->packed.offset,
                           _ ("The data would unpack to more than the limit of %ld MiB."),
                           (long) (limit / WG_MIB));
      if (chunk->size <= WG_UNPACKED_CACHE_BYTES / 2)
        g_ptr_array_add (kept,
                         g_bytes_new_take (g_realloc (g_steal_pointer (&data), count), count));
    }
  /* The blocks are likely to be read next. Their keys could not be made before the size was known.
   */
  for (guint i = 0; i < kept->len; i++)
    keep_block (chunk, i, kept->pdata[i]);
  return TRUE;
}

GBytes *
wg_chunk_read_input (const WgChunk *chunk, guint64 position, gsize wanted, GError **error)
{
  g_return_val_if_fail (chunk != NULL && position <= chunk->packed.size, NULL);

  gsize size = CLAMP (wanted, LEAST_INPUT_BYTES, MOST_INPUT_BYTES);

  return wg_location_read (&(WgLocation){ chunk->packed.source, chunk->packed.offset + position,
                                          MIN (size, chunk->packed.size - position) },
                           error);
}

gssize
wg_chunk_fail (const WgChunk *chunk, guint64 position, GError **error)
{
  g_return_val_if_fail (chunk != NULL && chunk->codec != NULL, -1);

  wg_fail_at (error, WG_ERROR_DAMAGED, chunk->packed.offset + MIN (position, chunk->packed.size),
              _ ("The %s data is damaged or cut short. Copy or download the file again."),
              chunk->codec->name);
  return -1;
}
