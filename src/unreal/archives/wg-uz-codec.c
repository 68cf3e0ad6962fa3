#include "unreal/archives/wg-uz-codec.h"

#define TABLE_BITS 10
#define MAX_NODES 511
#define END (-1)
#define EMPTY_BLOCK_BYTES 13

/* Bits, lowest first. Past the end of the chunk they are zeros. */
typedef struct
{
  const WgChunk *chunk;
  GBytes *window;
  const guint8 *next;
  const guint8 *end;
  guint64 loaded; /* how many bytes have gone into `bits` */
  guint64 bits;
  guint n_bits;
  GError *error;
} Input;

typedef struct
{
  guint16 children[2]; /* 0 in a leaf, since the root is nobody's child */
  guint8 value;
} Node;

/* A stage that expands run lengths. */
typedef struct
{
  int last;
  guint count;   /* of equal bytes in a row */
  guint pending; /* copies that are still to be given */
} Runs;

typedef struct
{
  Node nodes[MAX_NODES];
  guint n_nodes;
  guint16
      table[1 << TABLE_BITS]; /* by the next bits: the node reached times 16, plus the bits used */
  guint64 bit_position;
  guint32 symbols_left;
  Runs first_runs;
  guint8 recent[256]; /* the list of move-to-front coding */
  GBytes *block;      /* what the last inverse transform gave */
  gsize block_used;
  Runs last_runs;
} Decoder;

static void
load_window (Input *input)
{
  const WgChunk *chunk = input->chunk;
  gsize size = 0;

  g_clear_pointer (&input->window, g_bytes_unref);
  if (input->loaded < chunk->packed.size && input->error == NULL)
    input->window = wg_chunk_read_input (chunk, input->loaded, 65536, &input->error);
  input->next = input->window != NULL ? g_bytes_get_data (input->window, &size) : NULL;
  input->end = size > 0 ? input->next + size : input->next;
}

static inline guint
peek_bits (Input *input, guint count)
{
  for (; input->n_bits < count; input->n_bits += 8, input->loaded++)
    {
      if (G_UNLIKELY (input->next == input->end))
        load_window (input);
      if (G_LIKELY (input->next != input->end))
        input->bits |= (guint64) *input->next++ << input->n_bits;
    }
  return input->bits & ((G_GUINT64_CONSTANT (1) << count) - 1);
}

static inline guint
read_bits (Input *input, guint count)
{
  guint value = peek_bits (input, count);

  input->bits >>= count;
  input->n_bits -= count;
  return value;
}

static void
input_init (Input *input, const WgChunk *chunk, guint64 bit_position)
{
  *input = (Input){ chunk, .loaded = bit_position / 8 };
  read_bits (input, bit_position % 8);
}

/* Notes where the next call goes on, and fails if the bits could not be read or were not there. */
static gboolean
input_finish (Input *input, Decoder *decoder, gboolean is_sound, GError **error)
{
  decoder->bit_position = input->loaded * 8 - input->n_bits;
  g_clear_pointer (&input->window, g_bytes_unref);
  if (input->error != NULL)
    g_propagate_error (error, input->error);
  else if (!is_sound || decoder->bit_position > input->chunk->packed.size * 8)
    wg_chunk_fail (input->chunk, decoder->bit_position / 8, error);
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_tree (Decoder *decoder, Input *input)
{
  if (decoder->n_nodes == MAX_NODES)
    return FALSE;

  Node *node = &decoder->nodes[decoder->n_nodes++];
  if (read_bits (input, 1) == 0)
    {
      node->value = read_bits (input, 8);
      return TRUE;
    }
  for (int side = 0; side < 2; side++)
    {
      node->children[side] = decoder->n_nodes;
      if (!read_tree (decoder, input))
        return FALSE;
    }
  return TRUE;
}

static void
fill_table (Decoder *decoder)
{
  for (guint bits = 0; bits < G_N_ELEMENTS (decoder->table); bits++)
    {
      guint node = 0, used = 0;

      for (; used < TABLE_BITS && decoder->nodes[node].children[0] != 0; used++)
        node = decoder->nodes[node].children[bits >> used & 1];
      decoder->table[bits] = node * 16 + used;
    }
}

static inline int
read_symbol (Decoder *decoder, Input *input)
{
  if (decoder->symbols_left == 0)
    return END;
  decoder->symbols_left--;

  guint found = decoder->table[peek_bits (input, TABLE_BITS)];
  const Node *node = &decoder->nodes[found / 16];
  read_bits (input, found % 16);
  while (node->children[0] != 0)
    node = &decoder->nodes[node->children[read_bits (input, 1)]];
  return node->value;
}

/* Feeds one byte to a stage that has no copies pending. Those that it leads to become pending. */
static inline void
runs_feed (Runs *runs, guint8 byte)
{
  if (runs->count == WG_UZ_RUN_LEAD)
    *runs = (Runs){ runs->last, 0, MAX (byte, WG_UZ_RUN_LEAD) - WG_UZ_RUN_LEAD };
  else
    *runs = (Runs){ byte, byte == runs->last ? runs->count + 1 : 1, 1 };
}

static inline int
read_position (Decoder *decoder, Input *input, gboolean has_runs)
{
  if (!has_runs)
    return read_symbol (decoder, input);
  while (decoder->first_runs.pending == 0)
    {
      int symbol = read_symbol (decoder, input);

      if (symbol == END)
        return END;
      runs_feed (&decoder->first_runs, symbol);
    }
  decoder->first_runs.pending--;
  return decoder->first_runs.last;
}

/* Reads the input of the Burrows-Wheeler stage. Returns how many bytes there were. */
static gsize
read_transformed (Decoder *decoder, Input *input, guint8 *out, gsize size)
{
  gboolean has_runs = input->chunk->codec == &wg_uz_runs_codec;
  guint8 *recent = decoder->recent;

  for (gsize i = 0; i < size; i++)
    {
      int position = read_position (decoder, input, has_runs);

      if (position == END)
        return i;
      out[i] = recent[position];
      if (position > 0)
        memmove (recent + 1, recent, position);
      recent[0] = out[i];
    }
  return size;
}

/* `bytes` has `size + 1` bytes, and its first `size` become the result. The one at `last` stands
 * for the end of the block, and sorts after all the others. */
static void
invert_transform (guint8 *bytes, guint32 size, guint32 first, guint32 last)
{
  g_autofree guint32 *links = g_new (guint32, size + 1);
  guint32 starts[257] = { 0 };

  for (guint32 i = 0; i <= size; i++)
    starts[bytes[i] + 1] += i != last;
  for (int value = 1; value <= 256; value++)
    starts[value] += starts[value - 1];
  /* A link has the next position and the byte there, so each step touches memory once. */
  for (guint32 i = 0; i <= size; i++)
    links[starts[i != last ? bytes[i] : 256]++] = i << 8 | bytes[i];
  for (guint32 i = 0, link = first << 8 | bytes[first]; i < size; i++, link = links[link >> 8])
    bytes[i] = link;
}

/* At the end of the stream it leaves no block. Returns whether the data is sound. */
static gboolean
read_block (Decoder *decoder, Input *input)
{
  struct
  {
    guint32 size, first, last;
  } header;
  gsize count = read_transformed (decoder, input, (guint8 *) &header, sizeof header);

  g_clear_pointer (&decoder->block, g_bytes_unref);
  decoder->block_used = 0;
  if (count < sizeof header)
    return count == 0;
  if (header.size > WG_UZ_MAX_BLOCK_BYTES || header.first > header.size ||
      header.last > header.size)
    return FALSE;

  g_autofree guint8 *bytes = g_malloc (header.size + 1);
  /* Empty blocks could follow each other for long without giving anything. */
  if (read_transformed (decoder, input, bytes, header.size + 1) <= header.size ||
      (header.size == 0 && decoder->symbols_left > 1))
    return FALSE;
  invert_transform (bytes, header.size, header.first, header.last);
  decoder->block = g_bytes_new_take (g_steal_pointer (&bytes), header.size);
  return TRUE;
}

static gpointer
uz_start (const WgChunk *chunk, gsize *memory, GError **error)
{
  g_autofree Decoder *decoder = g_new0 (Decoder, 1);
  Input input;

  input_init (&input, chunk, 0);
  decoder->symbols_left = read_bits (&input, 32);
  /* A tree of one leaf spends no bits, so a few bytes could stand for billions of symbols. Only an
   * empty file is packed into one repeated symbol. */
  gboolean is_sound = read_tree (decoder, &input) &&
                      (decoder->n_nodes > 1 || decoder->symbols_left <= EMPTY_BLOCK_BYTES);
  if (!input_finish (&input, decoder, is_sound, error))
    return NULL;
  fill_table (decoder);
  for (gsize i = 0; i < sizeof decoder->recent; i++)
    decoder->recent[i] = i;
  *memory = sizeof *decoder + WG_UZ_MAX_BLOCK_BYTES;
  return g_steal_pointer (&decoder);
}

/* Gives what is left of the block, or as much of it as fits. Returns how many bytes that was. */
static gsize
expand_block (Decoder *decoder, guint8 *out, gsize size)
{
  gsize block_size = 0, used = decoder->block_used, done = 0;
  const guint8 *block =
      decoder->block != NULL ? g_bytes_get_data (decoder->block, &block_size) : NULL;
  Runs runs = decoder->last_runs;

  while (done < size && (runs.pending > 0 || used < block_size))
    {
      if (runs.pending == 0)
        runs_feed (&runs, block[used++]);

      gsize count = MIN (runs.pending, size - done);
      if (G_LIKELY (count == 1))
        out[done] = runs.last;
      else
        memset (out + done, runs.last, count);
      done += count;
      runs.pending -= count;
    }
  decoder->block_used = used;
  decoder->last_runs = runs;
  return done;
}

static gssize
uz_read (gpointer data, const WgChunk *chunk, guint8 *out, gsize size, GError **error)
{
  Decoder *decoder = data;
  gsize done = expand_block (decoder, out, size);

  while (done < size)
    {
      Input input;

      input_init (&input, chunk, decoder->bit_position);
      gboolean is_sound = read_block (decoder, &input);
      if (!input_finish (&input, decoder, is_sound, error))
        return -1;
      if (decoder->block == NULL)
        break;
      done += expand_block (decoder, out + done, size - done);
    }
  return done;
}

static gpointer
uz_copy (gpointer data)
{
  Decoder *copy = g_memdup2 (data, sizeof *copy);

  if (copy->block != NULL)
    g_bytes_ref (copy->block);
  return copy;
}

static void
uz_free (gpointer data)
{
  g_clear_pointer (&((Decoder *) data)->block, g_bytes_unref);
  g_free (data);
}

const WgStreamCodec wg_uz_codec = { ".uz", uz_start, uz_read, uz_copy, uz_free };
const WgStreamCodec wg_uz_runs_codec = { ".uz", uz_start, uz_read, uz_copy, uz_free };
