#include "sample/wg-uz-builder.h"

#include "sample/wg-bytes.h"
#include "unreal/archives/wg-uz-codec.h"

#include <stdlib.h>

/* Each stage takes ownership of its input. */

static GByteArray *
pack_runs (GByteArray *in)
{
  GByteArray *out = g_byte_array_new ();

  for (guint at = 0, length; at < in->len; at += length)
    {
      for (length = 1;
           length < 255 && at + length < in->len && in->data[at + length] == in->data[at];)
        length++;
      g_byte_array_append (out, in->data + at, MIN (length, WG_UZ_RUN_LEAD));
      if (length >= WG_UZ_RUN_LEAD)
        wg_bytes_put_u8 (out, length);
    }
  g_byte_array_unref (in);
  return out;
}

typedef struct
{
  guint32 start;
  guint64 key;
} Suffix;

static int
compare_suffixes (const void *a, const void *b)
{
  guint64 first = ((const Suffix *) a)->key, second = ((const Suffix *) b)->key;

  return (first > second) - (first < second);
}

/* Sorts by doubling the length that is compared, so repeats cost no more than other data. The end
 * of the block sorts after every byte. */
static Suffix *
sort_suffixes (const guint8 *block, guint32 size)
{
  Suffix *suffixes = g_new (Suffix, size + 1);
  g_autofree guint32 *ranks = g_new (guint32, size + 1);

  for (guint32 i = 0; i <= size; i++)
    ranks[i] = i < size ? block[i] : 256;
  for (guint32 length = 1, rank = 0; rank < size; length *= 2)
    {
      for (guint32 i = 0; i <= size; i++)
        suffixes[i] = (Suffix){ i, (guint64) ranks[i] << 32 | ranks[MIN (i + length, size)] };
      qsort (suffixes, size + 1, sizeof *suffixes, compare_suffixes);
      rank = 0;
      for (guint32 i = 0; i <= size; i++)
        ranks[suffixes[i].start] = rank += i > 0 && suffixes[i].key != suffixes[i - 1].key;
    }
  return suffixes;
}

static GByteArray *
transform (GByteArray *in)
{
  GByteArray *out = g_byte_array_new ();

  for (guint at = 0; at < in->len; at += WG_UZ_MAX_BLOCK_BYTES)
    {
      guint32 size = MIN (WG_UZ_MAX_BLOCK_BYTES, in->len - at), header = out->len;
      g_autofree Suffix *suffixes = sort_suffixes (in->data + at, size);

      wg_bytes_put_u32 (out, size);
      wg_bytes_put_u64 (out, 0);
      for (guint32 i = 0; i <= size; i++)
        {
          guint32 start = suffixes[i].start;

          if (start <= 1)
            wg_bytes_patch_u32 (out, header + (start == 1 ? 4 : 8), i);
          wg_bytes_put_u8 (out, in->data[at + MAX (start, 1) - 1]);
        }
    }
  g_byte_array_unref (in);
  return out;
}

static GByteArray *
move_to_front (GByteArray *bytes)
{
  guint8 recent[256];

  for (gsize i = 0; i < sizeof recent; i++)
    recent[i] = i;
  for (guint i = 0; i < bytes->len; i++)
    {
      guint8 byte = bytes->data[i];

      bytes->data[i] = (guint8 *) memchr (recent, byte, sizeof recent) - recent;
      memmove (recent + 1, recent, bytes->data[i]);
      recent[0] = byte;
    }
  return bytes;
}

/* The first 256 nodes are the leaves. */
typedef struct
{
  guint64 weights[511]; /* 0 once a node has a parent */
  int children[511][2];
  guint64 codes[256];
  guint lengths[256];
  GByteArray *out;
  guint free_bits; /* in the last byte */
} Huffman;

static void
put_bits (Huffman *huffman, guint64 bits, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      if (huffman->free_bits == 0)
        {
          wg_bytes_put_u8 (huffman->out, 0);
          huffman->free_bits = 8;
        }
      huffman->out->data[huffman->out->len - 1] |= (bits >> i & 1) << (8 - huffman->free_bits--);
    }
}

static void
put_tree (Huffman *huffman, int node, guint64 code, guint length)
{
  put_bits (huffman, node >= 256, 1);
  if (node < 256)
    {
      put_bits (huffman, node, 8);
      huffman->codes[node] = code;
      huffman->lengths[node] = length;
    }
  for (guint64 side = 0; node >= 256 && side < 2; side++)
    put_tree (huffman, huffman->children[node][side], code | side << length, length + 1);
}

/* Returns the root. */
static int
build_tree (Huffman *huffman)
{
  for (int joined = 256;; joined++)
    {
      int lightest[2] = { -1, -1 };

      for (int side = 0; side < 2; side++)
        for (int node = 0; node < joined; node++)
          if (huffman->weights[node] > 0 && (side == 0 || node != lightest[0]) &&
              (lightest[side] < 0 || huffman->weights[node] < huffman->weights[lightest[side]]))
            lightest[side] = node;
      if (lightest[1] < 0)
        return MAX (lightest[0], 0);
      for (int side = 0; side < 2; side++)
        {
          huffman->children[joined][side] = lightest[side];
          huffman->weights[joined] += huffman->weights[lightest[side]];
          huffman->weights[lightest[side]] = 0;
        }
    }
}

GBytes *
wg_uz_build (guint32 signature, const char *name, GBytes *data)
{
  g_autoptr (GByteArray) symbols =
      move_to_front (transform (pack_runs (g_bytes_unref_to_array (g_bytes_ref (data)))));
  Huffman huffman = { .out = g_byte_array_new () };

  if (signature == 5678)
    symbols = pack_runs (symbols);
  wg_bytes_put_u32 (huffman.out, signature);
  wg_bytes_put_index (huffman.out, strlen (name) + 1);
  g_byte_array_append (huffman.out, (const guint8 *) name, strlen (name) + 1);
  wg_bytes_put_u32 (huffman.out, symbols->len);
  for (guint i = 0; i < symbols->len; i++)
    huffman.weights[symbols->data[i]]++;
  put_tree (&huffman, build_tree (&huffman), 0, 0);
  for (guint i = 0; i < symbols->len; i++)
    put_bits (&huffman, huffman.codes[symbols->data[i]], huffman.lengths[symbols->data[i]]);
  return g_byte_array_free_to_bytes (huffman.out);
}
