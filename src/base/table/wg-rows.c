#include "base/table/wg-rows.h"

#define WORD_BITS 64
#define BLOCK_WORDS 8
#define BLOCK_BITS ((gint64) WORD_BITS * BLOCK_WORDS)
#define BATCH_BYTES (16 << 20)
#define BATCH_ROWS (1 << 20)
#define ROWS_A_CHECK 4096

struct _WgRows
{
  gint64 count;
  guint32 *sorted; /* NULL in a set */
  guint64 *bits;
  /* For each block of bits up to that of the last row, how many rows come before it. */
  gint64 *ranks;
  gint64 n_blocks;
};

WgRows *
wg_rows_new_set (gint64 n_rows)
{
  g_return_val_if_fail (n_rows >= 0, NULL);

  WgRows *set = g_atomic_rc_box_new0 (WgRows);
  set->bits = g_new0 (guint64, (n_rows / BLOCK_BITS + 1) * BLOCK_WORDS);
  set->ranks = g_new (gint64, n_rows / BLOCK_BITS + 1);
  return set;
}

WgRows *
wg_rows_new_sorted (guint32 *rows, gint64 count)
{
  g_return_val_if_fail (rows != NULL && count >= 0, NULL);

  WgRows sorted = { count, rows };
  return g_atomic_rc_box_dup (sizeof sorted, &sorted);
}

WgRows *
wg_rows_ref (WgRows *rows)
{
  g_return_val_if_fail (rows != NULL, NULL);

  return g_atomic_rc_box_acquire (rows);
}

static void
rows_clear (gpointer data)
{
  WgRows *rows = data;

  g_free (rows->sorted);
  g_free (rows->bits);
  g_free (rows->ranks);
}

void
wg_rows_unref (WgRows *rows)
{
  g_return_if_fail (rows != NULL);

  g_atomic_rc_box_release_full (rows, rows_clear);
}

void
wg_rows_add (WgRows *set, gint64 row)
{
  while (set->n_blocks <= row / BLOCK_BITS)
    set->ranks[set->n_blocks++] = set->count;
  set->bits[row / WORD_BITS] |= (guint64) 1 << row % WORD_BITS;
  set->count++;
}

gint64
wg_rows_count (const WgRows *rows)
{
  g_return_val_if_fail (rows != NULL, 0);

  return rows->count;
}

gint64
wg_rows_get (const WgRows *rows, gint64 position)
{
  g_return_val_if_fail (rows != NULL && position >= 0 && position < rows->count, WG_NO_ROW);

  if (rows->sorted != NULL)
    return rows->sorted[position];

  gint64 block = 0;
  for (gint64 past = rows->n_blocks, middle; (middle = (block + past) / 2) > block;)
    *(rows->ranks[middle] <= position ? &block : &past) = middle;

  gint64 word = block * BLOCK_WORDS, left = position - rows->ranks[block];
  while (left >= __builtin_popcountll (rows->bits[word]))
    left -= __builtin_popcountll (rows->bits[word++]);

  guint64 bits = rows->bits[word];
  while (left-- > 0)
    bits &= bits - 1;
  return word * WORD_BITS + __builtin_ctzll (bits);
}

gint64
wg_rows_find (const WgRows *rows, gint64 row)
{
  g_return_val_if_fail (rows != NULL, -1);

  for (gint64 i = 0; rows->sorted != NULL && row >= 0 && i < rows->count; i++)
    if (rows->sorted[i] == row)
      return i;
  if (row < 0 || row / BLOCK_BITS >= rows->n_blocks)
    return -1;

  guint64 bit = (guint64) 1 << row % WORD_BITS;
  gint64 position = rows->ranks[row / BLOCK_BITS];
  for (gint64 word = row / BLOCK_BITS * BLOCK_WORDS; word < row / WORD_BITS; word++)
    position += __builtin_popcountll (rows->bits[word]);
  return rows->bits[row / WORD_BITS] & bit
             ? position + __builtin_popcountll (rows->bits[row / WORD_BITS] & (bit - 1))
             : -1;
}

/* The set must have a row after `row`. */
static gint64
find_next (const WgRows *set, gint64 row)
{
  gint64 word = (row + 1) / WORD_BITS;
  guint64 bits = set->bits[word] & G_MAXUINT64 << (row + 1) % WORD_BITS;

  while (bits == 0)
    bits = set->bits[++word];
  return word * WORD_BITS + __builtin_ctzll (bits);
}

WgRowWalk
wg_row_walk_start (const WgTable *table, const WgRows *rows, gint64 first, gint64 count)
{
  g_return_val_if_fail (table != NULL && first >= 0, (WgRowWalk){ .end = 0 });

  gint64 total = rows != NULL ? rows->count : table->n_rows;
  return (WgRowWalk){ { table, WG_NO_ROW }, NULL, rows, first, first + MIN (count, total - first) };
}

static int
compare_words (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) -
         (*(const guint64 *) a < *(const guint64 *) b);
}

static gboolean
read_batch (WgRowWalk *walk)
{
  gsize stride = walk->cursor.table->layout->stride;
  gsize count = MIN ((gsize) (walk->end - walk->position), MIN (BATCH_BYTES / stride, BATCH_ROWS));
  /* Each has a row in its upper half, and its place in the batch in the lower. */
  g_autofree guint64 *order = g_new (guint64, count);

  for (gsize i = 0; i < count; i++)
    order[i] = (guint64) walk->rows->sorted[walk->position + i] << 32 | i;
  qsort (order, count, sizeof *order, compare_words);
  walk->batch = g_realloc (walk->batch, count * stride);
  walk->batch_start = walk->position;
  walk->batch_end = walk->position + count;
  for (gsize i = 0; i < count; i++)
    {
      if (!wg_cursor_seek (&walk->cursor, order[i] >> 32, &walk->error))
        return FALSE;
      memcpy (walk->batch + (guint32) order[i] * stride, walk->cursor.record, stride);
    }
  return TRUE;
}

gboolean
wg_row_walk_next (WgRowWalk *walk)
{
  const WgRows *rows = walk->rows;
  WgCursor *cursor = &walk->cursor;

  if (walk->position >= walk->end || walk->error != NULL ||
      (walk->position % ROWS_A_CHECK == 0 &&
       g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), &walk->error)))
    return FALSE;
  if (rows != NULL && rows->sorted != NULL && cursor->table->layout != NULL)
    {
      if (walk->position >= walk->batch_end && !read_batch (walk))
        return FALSE;
      cursor->record =
          walk->batch + (walk->position - walk->batch_start) * cursor->table->layout->stride;
      cursor->row = rows->sorted[walk->position++];
      return TRUE;
    }

  gint64 row = rows == NULL ? walk->position
               : rows->sorted != NULL || cursor->row == WG_NO_ROW
                   ? wg_rows_get (rows, walk->position)
                   : find_next (rows, cursor->row);
  walk->position++;
  return wg_cursor_seek (cursor, row, &walk->error);
}

gboolean
wg_row_walk_finish (WgRowWalk *walk, GError **error)
{
  g_return_val_if_fail (walk != NULL, FALSE);

  if (walk->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&walk->error));
  return FALSE;
}

void
wg_row_walk_clear (WgRowWalk *walk)
{
  g_return_if_fail (walk != NULL);

  wg_cursor_clear (&walk->cursor);
  g_clear_error (&walk->error);
  g_clear_pointer (&walk->batch, g_free);
}
