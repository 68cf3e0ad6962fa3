#include "image/png/wg-deflate.h"

#include <zlib.h>

#define BLOCK_BYTES 32768
#define WINDOW_BYTES 32768
#define END_OF_BLOCK 256
#define N_SYMBOLS 286
#define N_DISTANCES 30
#define SHORTEST_MATCH 8 /* one word */
#define LONGEST_MATCH 257
#define LONGEST_CODE 14 /* so that four codes and a part byte fit in a word */

/* A number as deflate writes it: a symbol, and extra bits. */
typedef struct
{
  guint symbol;
  guint n_extra;
  guint extra;
} Coded;

typedef struct
{
  guint32 position;
  guint16 length;
  guint16 from_above;
} Match;

typedef struct
{
  guint8 *out;
  guint64 bits;
  guint n_bits;
} Writer;

typedef struct
{
  guint counts[N_SYMBOLS];
  guint8 lengths[N_SYMBOLS];
  guint16 codes[N_SYMBOLS];
  Match matches[BLOCK_BYTES / SHORTEST_MATCH];
  guint n_matches;
} Block;

static inline void
put (Writer *writer, guint value, guint n_bits)
{
  writer->bits |= (guint64) value << writer->n_bits;
  writer->n_bits += n_bits;
}

/* Always stores a whole word, and moves on by the bytes that are complete. */
static inline void
flush (Writer *writer)
{
  memcpy (writer->out, &writer->bits, sizeof writer->bits);
  writer->out += writer->n_bits / 8;
  writer->bits >>= writer->n_bits & ~7U;
  writer->n_bits &= 7;
}

/* Lengths and distances both have 2^`group_bits` symbols for each number of extra bits. */
static Coded
encode_number (guint value, guint group_bits)
{
  guint n_extra = MAX (g_bit_storage (value), group_bits + 1) - group_bits - 1;

  return (Coded){ (n_extra << group_bits) + (value >> n_extra), n_extra,
                  value & ((1U << n_extra) - 1) };
}

static Coded
encode_length (guint length)
{
  Coded coded = encode_number (length - 3, 2);

  coded.symbol += END_OF_BLOCK + 1;
  return coded;
}

static inline guint64
load_word (const guint8 *bytes)
{
  guint64 word;

  memcpy (&word, bytes, sizeof word);
  return word;
}

static guint
measure_match (const guint8 *at, gsize distance, gsize most)
{
  const guint8 *earlier = at - distance;
  guint length = SHORTEST_MATCH;

  while (length < MIN (most, LONGEST_MATCH) && at[length] == earlier[length])
    length++;
  return length;
}

static void
scan (Block *block, const guint8 *data, gsize start, gsize end, gsize stride)
{
  /* Two tallies, since neighbours are often equal and would wait for each other. */
  guint second[256] = { 0 };
  gsize at = start;

  memset (block->counts, 0, sizeof block->counts);
  block->n_matches = 0;
  while (at + SHORTEST_MATCH <= end)
    {
      guint64 word = load_word (data + at);
      gboolean repeats = at > 0 && word == load_word (data + at - 1);

      if (repeats ||
          (at >= stride && stride <= WINDOW_BYTES && word == load_word (data + at - stride)))
        {
          guint length = measure_match (data + at, repeats ? 1 : stride, end - at);

          block->matches[block->n_matches++] = (Match){ at - start, length, !repeats };
          block->counts[encode_length (length).symbol]++;
          at += length;
          continue;
        }
#pragma GCC unroll 4
      for (int shift = 0; shift < 64; shift += 16)
        {
          block->counts[word >> shift & 255]++;
          second[word >> (shift + 8) & 255]++;
        }
      at += SHORTEST_MATCH;
    }
  for (; at < end; at++)
    block->counts[data[at]]++;
  for (int i = 0; i < 256; i++)
    block->counts[i] += second[i];
  block->counts[END_OF_BLOCK] = 1;
}

/* By their counts, a byte at a time; they start in order of symbol. */
static void
sort_leaves (guint *leaves, guint n_leaves)
{
  G_STATIC_ASSERT (BLOCK_BYTES < 1 << 16);
  guint sorted[N_SYMBOLS];

  for (int shift = 9; shift < 9 + 16; shift += 8)
    {
      guint16 starts[257] = { 0 };

      for (guint i = 0; i < n_leaves; i++)
        starts[(leaves[i] >> shift & 255) + 1]++;
      for (guint i = 1; i < 256; i++)
        starts[i] += starts[i - 1];
      for (guint i = 0; i < n_leaves; i++)
        sorted[starts[leaves[i] >> shift & 255]++] = leaves[i];
      memcpy (leaves, sorted, n_leaves * sizeof *leaves);
    }
}

/* `leaves` are count << 9 | symbol, in rising order. Returns the longest length. */
static guint
build_tree (const guint *leaves, guint n_leaves, guint least_count, guint8 *lengths)
{
  guint weights[2 * N_SYMBOLS] = { 0 }, parents[2 * N_SYMBOLS] = { 0 },
                    depths[2 * N_SYMBOLS] = { 0 };
  guint leaf = 0, inner = n_leaves, n_nodes = n_leaves, longest = 0;

  for (guint i = 0; i < n_leaves; i++)
    weights[i] = MAX (leaves[i] >> 9, least_count);
  for (; n_nodes < 2 * n_leaves - 1; n_nodes++)
    {
      weights[n_nodes] = 0;
      for (int child = 0; child < 2; child++)
        {
          guint lightest = leaf < n_leaves && (inner == n_nodes || weights[leaf] <= weights[inner])
                               ? leaf++
                               : inner++;

          weights[n_nodes] += weights[lightest];
          parents[lightest] = n_nodes;
        }
    }
  depths[n_nodes - 1] = 0;
  for (guint i = n_nodes - 1; i-- > 0;)
    depths[i] = depths[parents[i]] + 1;
  for (guint i = 0; i < n_leaves; i++)
    longest = MAX (longest, lengths[leaves[i] & 511] = depths[i]);
  return longest;
}

/* Codes are written highest bit first, and everything else lowest first. */
static guint
reverse_bits (guint code, guint length)
{
  code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
  code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
  code = (code & 0x0F0F) << 4 | (code >> 4 & 0x0F0F);
  return GUINT16_SWAP_LE_BE (code) >> (16 - length);
}

static void
choose_codes (Block *block)
{
  guint leaves[N_SYMBOLS], n_leaves = 0, next[LONGEST_CODE + 2] = { 0 };

  memset (block->lengths, 0, sizeof block->lengths);
  for (guint symbol = 0; symbol < N_SYMBOLS; symbol++)
    if (block->counts[symbol] > 0 || symbol == 0)
      leaves[n_leaves++] = block->counts[symbol] << 9 | symbol;
  sort_leaves (leaves, n_leaves);
  /* Making the rarest symbols seem commoner shortens the longest codes. */
  for (guint least = 1; build_tree (leaves, n_leaves, least, block->lengths) > LONGEST_CODE;)
    least *= 2;

  for (guint i = 0; i < n_leaves; i++)
    next[block->lengths[leaves[i] & 511] + 1] += 2;
  for (guint length = 2; length <= LONGEST_CODE; length++)
    next[length] += 2 * next[length - 1];
  for (guint symbol = 0; symbol < N_SYMBOLS; symbol++)
    block->codes[symbol] = reverse_bits (next[block->lengths[symbol]]++, block->lengths[symbol]);
}

/* The lengths are sent plainly, four bits each. The two distances take one bit each. */
static void
put_header (Writer *writer, const Block *block, guint above_symbol, gboolean last)
{
  enum
  {
    DYNAMIC = 2,
    N_LENGTH_CODES = 19,
    N_REPEAT_CODES = 3
  };

  put (writer, last | DYNAMIC << 1, 3);
  put (writer, (N_SYMBOLS - 257) | (N_DISTANCES - 1) << 5 | (N_LENGTH_CODES - 4) << 10, 14);
  for (int i = 0; i < N_LENGTH_CODES; i++)
    {
      put (writer, i < N_REPEAT_CODES ? 0 : 4, 3);
      flush (writer);
    }
  for (guint i = 0; i < N_SYMBOLS + N_DISTANCES; i++)
    {
      put (writer,
           reverse_bits (i < N_SYMBOLS ? block->lengths[i]
                                       : i == N_SYMBOLS || i == N_SYMBOLS + above_symbol,
                         4),
           4);
      flush (writer);
    }
}

static inline void
put_symbol (Writer *writer, const Block *block, guint symbol)
{
  put (writer, block->codes[symbol], block->lengths[symbol]);
}

static void
put_literals (Writer *shared, const Block *block, const guint8 *at, const guint8 *end)
{
  /* A copy, so that the compiler can keep it in registers. */
  Writer writer = *shared;

  for (; end - at >= 4; at += 4)
    {
#pragma GCC unroll 4
      for (int i = 0; i < 4; i++)
        put_symbol (&writer, block, at[i]);
      flush (&writer);
    }
  for (; at < end; at++)
    put_symbol (&writer, block, *at);
  flush (&writer);
  *shared = writer;
}

static void
put_body (Writer *writer, const Block *block, const guint8 *data, gsize size, Coded above)
{
  gsize done = 0;

  for (const Match *match = block->matches; match < block->matches + block->n_matches; match++)
    {
      Coded length = encode_length (match->length);

      put_literals (writer, block, data + done, data + match->position);
      put_symbol (writer, block, length.symbol);
      put (writer, length.extra, length.n_extra);
      put (writer, match->from_above ? 1 | above.extra << 1 : 0,
           match->from_above ? 1 + above.n_extra : 1);
      flush (writer);
      done = match->position + match->length;
    }
  put_literals (writer, block, data + done, data + size);
  put_symbol (writer, block, END_OF_BLOCK);
  flush (writer);
}

GBytes *
wg_deflate_rows (const guint8 *data, gsize size, gsize stride)
{
  enum
  {
    HEADER_BYTES = 256,
    ZLIB_HEADER = 0x0178
  };
  guint8 *stream = g_malloc (size / 8 * LONGEST_CODE + (size / BLOCK_BYTES + 2) * HEADER_BYTES);
  g_autofree Block *block = g_new (Block, 1);
  Coded above = encode_number (CLAMP (stride, 2, WINDOW_BYTES) - 1, 1);
  Writer writer = { stream };

  put (&writer, ZLIB_HEADER, 16);
  for (gsize start = 0; start < size; start += BLOCK_BYTES)
    {
      gsize end = MIN (size, start + BLOCK_BYTES);

      scan (block, data, start, end, stride);
      choose_codes (block);
      put_header (&writer, block, above.symbol, end == size);
      put_body (&writer, block, data + start, end - start, above);
    }
  put (&writer, 0, -writer.n_bits & 7);
  put (&writer, GUINT32_TO_BE (adler32_z (1, data, size)), 32);
  flush (&writer);
  return g_bytes_new_take (stream, writer.out - stream);
}
