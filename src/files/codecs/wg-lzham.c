#include "files/codecs/wg-lzham.h"

#include "files/codecs/wg-lzham-model.h"

#include <zlib.h>

#define LEAST_SPAN (1U << 24)
#define SYNC_MARK 0x0000FFFF
#define ESCAPED_LENGTH 258
/* No byte can cost more than this, so the start of a chunk needs only the start of its stream. */
#define MOST_INPUT_PER_BYTE 4
#define SPARE_INPUT_BYTES 1024
/* Each restart is costly, and the games' packers never write more than a few. */
#define MAX_RESTARTS 1024

#define HOT static inline __attribute__ ((always_inline))

enum
{
  BLOCK_SYNC,
  BLOCK_COMPRESSED,
  BLOCK_RAW,
  BLOCK_END,
};

typedef struct
{
  WgLzhamModel *model;
  const guint8 *input;
  gsize input_size;
  gsize input_used; /* It goes on past the end, where the bits are zeros. */
  guint64 bits;     /* the next ones, from the top down */
  guint n_bits;
  guint32 value; /* These two are the range coder of the flags. */
  guint32 span;
  guint8 *out;
  gsize position;
  gsize size;
  guint n_restarts;
} Decoder;

/* Afterwards there are at least 32 bits in hand. */
HOT void
refill (Decoder *d)
{
  if (d->n_bits >= 32)
    return;

  guint32 word = 0;
  if (G_LIKELY (d->input_used + sizeof word <= d->input_size))
    memcpy (&word, d->input + d->input_used, sizeof word);
  else if (d->input_used < d->input_size)
    memcpy (&word, d->input + d->input_used, d->input_size - d->input_used);
  d->bits |= (guint64) GUINT32_FROM_BE (word) << (32 - d->n_bits);
  d->n_bits += 32;
  d->input_used += sizeof word;
}

HOT guint32
read_bits (Decoder *d, guint count)
{
  refill (d);

  guint32 value = d->bits >> 1 >> (63 - count);
  d->bits <<= count;
  d->n_bits -= count;
  return value;
}

HOT gsize
count_bits_used (const Decoder *d)
{
  return d->input_used * 8 - d->n_bits;
}

HOT gboolean
has_overrun (const Decoder *d)
{
  return count_bits_used (d) > d->input_size * 8;
}

HOT void
align (Decoder *d)
{
  read_bits (d, d->n_bits % 8);
}

HOT gboolean
read_flag (Decoder *d, guint state, guint flag)
{
  guint16 *odds = &d->model->odds[state][flag];

  while (G_UNLIKELY (d->span < LEAST_SPAN))
    {
      d->span <<= 8;
      d->value = d->value << 8 | read_bits (d, 8);
    }

  guint32 split = *odds * (d->span >> WG_LZHAM_ODDS_BITS);
  if (d->value < split)
    {
      d->span = split;
      *odds += ((1 << WG_LZHAM_ODDS_BITS) - *odds) >> WG_LZHAM_ODDS_SHIFT;
      return FALSE;
    }
  d->value -= split;
  d->span -= split;
  *odds -= *odds >> WG_LZHAM_ODDS_SHIFT;
  return TRUE;
}

HOT guint
read_symbol (Decoder *d, guint id)
{
  WgLzhamCode *code = wg_lzham_model_get_code (d->model, id);

  refill (d);
  guint found = code->table[d->bits >> (64 - WG_LZHAM_TABLE_BITS)];
  guint symbol = found / 32, length = found % 32;
  if (found == 0)
    {
      guint32 next = d->bits >> (64 - WG_LZHAM_MAX_CODE_BITS);

      /* Every code is complete, so this ends by the longest length. */
      for (length = WG_LZHAM_TABLE_BITS + 1; next >= code->first[length + 1]; length++)
        continue;
      symbol = code->by_codeword[code->start[length] + ((next - code->first[length]) >>
                                                        (WG_LZHAM_MAX_CODE_BITS - length))];
    }
  d->bits <<= length;
  d->n_bits -= length;
  wg_lzham_code_count (code, symbol, d->model->mode);
  return symbol;
}

HOT guint
read_length (Decoder *d, guint id, guint least)
{
  static const guint bases[] = { 258, 514, 1538, 5634 }, widths[] = { 8, 10, 12, 16 };
  guint length = least + read_symbol (d, id), ones = 0;

  if (G_LIKELY (length != ESCAPED_LENGTH))
    return length;
  while (ones < 3 && read_bits (d, 1) != 0)
    ones++;
  return bases[ones] + read_bits (d, widths[ones]);
}

HOT guint32
read_distance (Decoder *d, guint slot)
{
  if (slot < 4)
    return slot;

  guint width = slot / 2 - 1;
  guint32 base = (2 + slot % 2) << width;
  if (width < 3)
    return base + read_bits (d, width);

  guint32 high = read_bits (d, MAX (width, 4) - 4);
  return base + 16 * high + read_symbol (d, WG_LZHAM_CODE_LOW_DISTANCE);
}

HOT void
move_to_front (guint32 *distances, guint from, guint32 distance)
{
  for (guint i = 3; i > 0; i--)
    distances[i] = i <= from ? distances[i - 1] : distances[i];
  distances[0] = distance;
}

HOT void
copy_match (Decoder *d, guint32 distance, gsize length)
{
  guint8 *to = d->out + d->position;
  const guint8 *from = to - distance;

  /* Whole words may overshoot, and what they spoil is written properly later. */
  if (distance >= 8 && length + 8 <= d->size - d->position)
    for (gsize i = 0; i < length; i += 8)
      memcpy (to + i, from + i, 8);
  else
    for (gsize i = 0; i < length; i++)
      to[i] = from[i];
  d->position += length;
}

/* Stops at the end of the block, or once the output is full. */
HOT gboolean
read_items (Decoder *d)
{
  guint32 distances[4] = { 1, 1, 1, 1 };
  guint state = 0, last = 0, before_last = 0;
  gsize block_start = d->position;

  while (d->position < d->size && !has_overrun (d))
    {
      guint follows_match = state >= WG_LZHAM_AFTER_MATCH, length = 1;

      if (!read_flag (d, state, WG_LZHAM_FLAG_MATCH + (last >> 2)))
        {
          guint id = WG_LZHAM_CODE_LITERAL + (last >> 5) * 8 + (before_last >> 5), predicted = 0;

          if (follows_match)
            {
              gsize at = d->position - distances[0];

              predicted = d->out[at];
              id = WG_LZHAM_CODE_DELTA + (predicted >> 5) * 8 + (at > 0 ? d->out[at - 1] >> 5 : 0);
            }
          before_last = last;
          d->out[d->position++] = last = predicted ^ read_symbol (d, id);
          state = wg_lzham_state_after_literal (state);
          continue;
        }

      if (!read_flag (d, state, WG_LZHAM_FLAG_REPEAT))
        {
          guint symbol = read_symbol (d, WG_LZHAM_CODE_MAIN);

          if (symbol == 0)
            return TRUE;
          if (symbol == 1)
            {
              state = 0;
              distances[0] = distances[1] = distances[2] = distances[3] = 1;
              continue;
            }
          length = 2 + (symbol - 2) % 8;
          if (length == 9)
            length = read_length (d, WG_LZHAM_CODE_LONG_LENGTH + follows_match, 9);
          move_to_front (distances, 3, read_distance (d, 1 + (symbol - 2) / 8));
          state = follows_match ? 10 : 7;
        }
      else if (!read_flag (d, state, WG_LZHAM_FLAG_FIRST))
        {
          length = read_length (d, WG_LZHAM_CODE_REPEAT_LENGTH + follows_match, 2);
          if (read_flag (d, state, WG_LZHAM_FLAG_SECOND))
            move_to_front (distances, 1, distances[1]);
          else if (read_flag (d, state, WG_LZHAM_FLAG_THIRD))
            move_to_front (distances, 2, distances[2]);
          else
            move_to_front (distances, 3, distances[3]);
          state = follows_match ? 11 : 8;
        }
      else if (!read_flag (d, state, WG_LZHAM_FLAG_ONE_BYTE))
        {
          length = read_length (d, WG_LZHAM_CODE_REPEAT_LENGTH + follows_match, 2);
          state = follows_match ? 11 : 8;
        }
      else
        state = follows_match ? 11 : 9;

      if (distances[0] > d->position)
        return FALSE;
      copy_match (d, distances[0], MIN (length, d->size - d->position));
      last = d->out[d->position - 1];
      before_last = d->position - block_start >= 2 ? d->out[d->position - 2] : 0;
    }
  return TRUE;
}

HOT gboolean
read_restart (Decoder *d)
{
  guint kind = read_bits (d, 2);

  if (kind == 1)
    wg_lzham_model_soften (d->model);
  else if (kind == 2)
    wg_lzham_model_reset (d->model);
  return kind == 0 || ++d->n_restarts <= MAX_RESTARTS;
}

HOT gboolean
read_raw_block (Decoder *d)
{
  guint32 n = read_bits (d, 24);

  if (read_bits (d, 8) != ((n ^ n >> 8 ^ n >> 16) & 0xFF))
    return FALSE;
  align (d);
  for (guint32 i = 0; i <= n && d->position < d->size; i++)
    d->out[d->position++] = read_bits (d, 8);
  return TRUE;
}

HOT gboolean
read_block (Decoder *d, guint type)
{
  if (type == BLOCK_RAW)
    return read_raw_block (d);
  if (type == BLOCK_COMPRESSED)
    {
      d->value = read_bits (d, 32);
      d->span = G_MAXUINT32;
    }
  if (!read_restart (d) || (type == BLOCK_COMPRESSED && !read_items (d)))
    return FALSE;
  align (d);
  return type == BLOCK_COMPRESSED || read_bits (d, 32) == SYNC_MARK;
}

HOT gboolean
read_stream (Decoder *d)
{
  d->model->mode.is_fast = read_bits (d, 1);
  d->model->mode.is_polar = read_bits (d, 1);
  wg_lzham_model_reset (d->model);
  while (d->position < d->size)
    {
      guint type = read_bits (d, 2);

      if (type == BLOCK_END)
        {
          align (d);
          return read_bits (d, 32) == adler32 (1, d->out, d->position) && !has_overrun (d);
        }
      if (!read_block (d, type) || has_overrun (d))
        return FALSE;
    }
  return TRUE;
}

static gpointer
lzham_start (const WgChunk *chunk, gsize *memory, GError **error)
{
  *memory = sizeof (WgLzhamModel);
  return g_new (WgLzhamModel, 1);
}

/* The output is its own dictionary, so each read starts at the beginning of the chunk. */
static gssize
lzham_read (gpointer model, const WgChunk *chunk, guint8 *out, gsize size, GError **error)
{
  g_return_val_if_fail (chunk->size <= WG_LZHAM_MAX_BYTES, -1);

  WgLocation needed = chunk->packed;
  needed.size = MIN (needed.size, MOST_INPUT_PER_BYTE * size + SPARE_INPUT_BYTES);
  g_autoptr (GBytes) input = wg_location_read (&needed, error);
  if (input == NULL)
    return -1;

  /* Everything is inlined into here, so that the compiler can keep this struct in registers. */
  Decoder d = { model, g_bytes_get_data (input, NULL), needed.size, .out = out, .size = size };
  return read_stream (&d) ? (gssize) d.position
                          : wg_chunk_fail (chunk, count_bits_used (&d) / 8, error);
}

const WgStreamCodec wg_lzham_codec = { "LZHAM", lzham_start, lzham_read, NULL, g_free };
