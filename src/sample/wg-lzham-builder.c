#include "sample/wg-lzham-builder.h"

#include "files/codecs/wg-lzham-model.h"

#include <zlib.h>

#define BLOCK_BYTES (256 * 1024L)
#define RAW_BYTES 10
#define HASH_BITS 16
#define MIN_MATCH 4
#define MAX_MATCH 65536
/* The width of a field that stands for the next byte of the range coder. */
#define RANGE_BYTE 0xFF
#define ALIGN 0xFE

typedef struct
{
  guint32 value;
  guint width;
} Field;

/* The range coder's bytes go where the decoder will ask for them, but a carry can change them until
 * their block ends. So all fields are collected first, and joined at the end. */
typedef struct
{
  WgLzhamModel model;
  GArray *fields;
  GByteArray *range; /* Its last four bytes are the lower end of the range. */
  guint32 span;
  const guint8 *data;
  guint32 seen[1 << HASH_BITS]; /* by the hash of four bytes: where they last were, plus one */
  guint32 distances[4];
  guint state;
} Encoder;

static void
put_bits (Encoder *e, guint32 value, guint width)
{
  g_array_append_vals (e->fields, &(Field){ value, width }, 1);
}

static void
grow_range (Encoder *e)
{
  g_byte_array_append (e->range, &(guint8){ 0 }, 1);
  put_bits (e, e->range->len - 1, RANGE_BYTE);
}

static gboolean
put_flag (Encoder *e, guint flag, gboolean value)
{
  guint16 *odds = &e->model.odds[e->state][flag];

  for (; e->span < 1U << 24; e->span <<= 8)
    grow_range (e);

  guint64 split = (guint64) *odds * (e->span >> WG_LZHAM_ODDS_BITS);
  e->span = value ? e->span - split : split;
  *odds += value ? -(*odds >> WG_LZHAM_ODDS_SHIFT)
                 : ((1 << WG_LZHAM_ODDS_BITS) - *odds) >> WG_LZHAM_ODDS_SHIFT;
  for (guint at = e->range->len; value && split != 0; split >>= 8)
    {
      split += e->range->data[--at];
      e->range->data[at] = split;
    }
  return value;
}

static void
put_symbol (Encoder *e, guint id, guint symbol)
{
  WgLzhamCode *code = wg_lzham_model_get_code (&e->model, id);
  guint length = code->lengths[symbol], rank = 0;

  while (code->by_codeword[code->start[length] + rank] != symbol)
    rank++;
  put_bits (e, (code->first[length] >> (WG_LZHAM_MAX_CODE_BITS - length)) + rank, length);
  wg_lzham_code_count (code, symbol, e->model.mode);
}

static void
put_length (Encoder *e, guint id, guint least, guint length)
{
  static const guint bases[] = { 258, 514, 1538, 5634 }, widths[] = { 8, 10, 12, 16 };
  guint ones = (length >= bases[1]) + (length >= bases[2]) + (length >= bases[3]);

  put_symbol (e, id + (e->state >= WG_LZHAM_AFTER_MATCH), MIN (length, bases[0]) - least);
  if (length < bases[0])
    return;
  put_bits (e, (1 << ones) - 1, ones);
  put_bits (e, 0, ones < 3);
  put_bits (e, length - bases[ones], widths[ones]);
}

static void
put_new_match (Encoder *e, guint32 distance, guint length)
{
  guint width = distance < 4 ? 0 : g_bit_storage (distance) - 2;
  guint slot = distance < 4 ? distance : 2 * (width + 1) + (distance >> width & 1);
  guint32 rest = distance & ((1U << width) - 1);

  put_symbol (e, WG_LZHAM_CODE_MAIN, 2 + (slot - 1) * 8 + MIN (length, 9) - 2);
  if (length >= 9)
    put_length (e, WG_LZHAM_CODE_LONG_LENGTH, 9, length);
  if (width < 3)
    put_bits (e, rest, width);
  else
    {
      put_bits (e, rest >> 4, MAX (width, 4) - 4);
      put_symbol (e, WG_LZHAM_CODE_LOW_DISTANCE, rest & 15);
    }
}

static void
put_match (Encoder *e, guint32 distance, guint length)
{
  guint recent = 0;

  while (recent < 4 && e->distances[recent] != distance)
    recent++;
  if (!put_flag (e, WG_LZHAM_FLAG_REPEAT, recent < 4))
    put_new_match (e, distance, length);
  else if (!put_flag (e, WG_LZHAM_FLAG_FIRST, recent == 0))
    {
      put_length (e, WG_LZHAM_CODE_REPEAT_LENGTH, 2, length);
      if (!put_flag (e, WG_LZHAM_FLAG_SECOND, recent == 1))
        put_flag (e, WG_LZHAM_FLAG_THIRD, recent == 2);
    }
  else if (!put_flag (e, WG_LZHAM_FLAG_ONE_BYTE, length == 1))
    put_length (e, WG_LZHAM_CODE_REPEAT_LENGTH, 2, length);

  memmove (e->distances + 1, e->distances, MIN (recent, 3) * sizeof distance);
  e->distances[0] = distance;
  if (e->state >= WG_LZHAM_AFTER_MATCH)
    e->state = recent < 4 ? 11 : 10;
  else
    e->state = recent == 4 ? 7 : length == 1 ? 9 : 8;
}

static void
put_literal (Encoder *e, gsize at, guint last, guint before_last)
{
  gsize from = at - e->distances[0];

  if (e->state < WG_LZHAM_AFTER_MATCH)
    put_symbol (e, WG_LZHAM_CODE_LITERAL + (last >> 5) * 8 + (before_last >> 5), e->data[at]);
  else
    put_symbol (
        e, WG_LZHAM_CODE_DELTA + (e->data[from] >> 5) * 8 + (from > 0 ? e->data[from - 1] >> 5 : 0),
        e->data[at] ^ e->data[from]);
  e->state = wg_lzham_state_after_literal (e->state);
}

/* Returns the length of the best match, or 0. */
static guint
find_match (Encoder *e, gsize at, gsize end, guint32 *distance)
{
  guint32 word = 0, best = 0;

  memcpy (&word, e->data + at, MIN (sizeof word, end - at));

  guint32 *seen = &e->seen[word * 2654435761U >> (32 - HASH_BITS)];
  for (guint i = 0; i <= 4; i++)
    {
      guint32 candidate = i < 4 ? e->distances[i] : at + 1 - *seen, length = 0;

      while (candidate <= at && length < MIN (MAX_MATCH, end - at) &&
             e->data[at + length] == e->data[at + length - candidate])
        length++;
      if (length > best && length >= (i == 0 ? 1 : i < 4 ? 2 : MIN_MATCH))
        {
          best = length;
          *distance = candidate;
        }
    }
  *seen = at + 1;
  return best;
}

static void
put_compressed_block (Encoder *e, gsize start, gsize end, guint restart)
{
  put_bits (e, 1, 2);
  for (int i = 0; i < 4; i++)
    {
      grow_range (e);
      e->distances[i] = 1;
    }
  e->span = G_MAXUINT32;
  e->state = 0;
  put_bits (e, restart, 2);
  if (restart == 1)
    wg_lzham_model_soften (&e->model);
  else if (restart == 2)
    wg_lzham_model_reset (&e->model);

  for (gsize at = start; at < end;)
    {
      guint last = at > start ? e->data[at - 1] : 0;
      guint32 distance = 0, length = find_match (e, at, end, &distance);

      if (put_flag (e, WG_LZHAM_FLAG_MATCH + (last >> 2), length > 0))
        put_match (e, distance, length);
      else
        put_literal (e, at, last, at > start + 1 ? e->data[at - 2] : 0);
      at += MAX (length, 1);
    }
  put_flag (e, WG_LZHAM_FLAG_MATCH + (e->data[end - 1] >> 2), TRUE);
  put_flag (e, WG_LZHAM_FLAG_REPEAT, FALSE);
  put_symbol (e, WG_LZHAM_CODE_MAIN, 0);
  put_bits (e, 0, ALIGN);
}

/* A block that only marks a place in the stream, and then one whose bytes are copied. */
static void
put_other_blocks (Encoder *e, gsize start)
{
  put_bits (e, 0, 4);
  put_bits (e, 0, ALIGN);
  put_bits (e, 0xFFFF, 32);
  put_bits (e, 2, 2);
  put_bits (e, (RAW_BYTES - 1) * 0x101, 32);
  put_bits (e, 0, ALIGN);
  for (gsize i = 0; i < RAW_BYTES; i++)
    put_bits (e, e->data[start + i], 8);
}

static GBytes *
join_fields (const Encoder *e)
{
  GByteArray *out = g_byte_array_new ();
  guint64 bits = 0;
  guint n_bits = 0;

  for (guint i = 0; i < e->fields->len; i++)
    {
      Field field = g_array_index (e->fields, Field, i);

      if (field.width == RANGE_BYTE)
        field = (Field){ e->range->data[field.value], 8 };
      else if (field.width == ALIGN)
        field.width = -n_bits % 8;
      bits = bits << field.width | field.value;
      for (n_bits += field.width; n_bits >= 8; n_bits -= 8)
        g_byte_array_append (out, &(guint8){ bits >> (n_bits - 8) }, 1);
    }
  return g_byte_array_free_to_bytes (out);
}

GBytes *
wg_lzham_pack (GBytes *data, WgLzhamMode mode)
{
  g_autofree Encoder *e = g_new0 (Encoder, 1);
  g_autoptr (GArray) fields = e->fields = g_array_new (FALSE, FALSE, sizeof (Field));
  g_autoptr (GByteArray) range = e->range = g_byte_array_new ();
  gsize size;

  e->data = g_bytes_get_data (data, &size);
  e->model.mode = mode;
  wg_lzham_model_reset (&e->model);
  put_bits (e, mode.is_fast * 2 + mode.is_polar, 2);
  for (gsize start = 0; start < size; start += BLOCK_BYTES)
    {
      gsize end = MIN (start + BLOCK_BYTES, size);
      gboolean has_others = start > 0 && end - start > RAW_BYTES;

      if (has_others)
        put_other_blocks (e, start);
      put_compressed_block (e, start + (has_others ? RAW_BYTES : 0), end,
                            MAX (start / BLOCK_BYTES, 1) - 1);
    }
  put_bits (e, 3, 2);
  put_bits (e, 0, ALIGN);
  put_bits (e, size > 0 ? adler32 (1, e->data, size) : 1, 32);
  return join_fields (e);
}
