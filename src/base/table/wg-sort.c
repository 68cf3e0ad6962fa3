#include "base/table/wg-sort.h"

#include "base/table/wg-cell-text.h"
#include "base/table/wg-filter.h"
#include "base/wg-error.h"
#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define ROWS_A_STEP 4096
#define FEW_ITEMS 40
#define MOST_WORDS 3
/* What a different text costs beyond its own bytes. */
#define TEXT_OVERHEAD_BYTES 64
#define LAST G_MAXUINT64

/* An item is a key of one or two words and then its row. Items sort as plain unsigned words. */
typedef struct
{
  const WgTable *table;
  int column; /* or -1 */
  const char *key;
  gboolean descends;
  gsize n_words;
  WgProgress *progress;
  gsize n_sorted;

  /* In a column of text, a key is at first the number of its text among these. */
  GPtrArray *texts;
  GHashTable *numbers;
  gsize text_bytes;
} Sorter;

static guint64
make_number_key (const Sorter *sorter, const WgDatum *datum)
{
  gboolean is_wide = sorter->n_words == MOST_WORDS;
  guint64 sign = (guint64) 1 << (is_wide ? 63 : 31), key = datum->natural;

  if (datum->kind == WG_VALUE_NONE || (datum->kind == WG_VALUE_FLOAT && isnan (datum->real)))
    return LAST;
  if (datum->kind == WG_VALUE_INT)
    key += sign;
  else if (datum->kind == WG_VALUE_FLOAT)
    {
      union
      {
        float single;
        guint32 narrow;
        double real;
        guint64 wide;
      } size = { .real = fabs (datum->real) };

      if (!is_wide)
        size.single = size.real;
      key = is_wide ? size.wide : size.narrow;
      key = datum->real < 0 ? sign - key : sign + key;
    }
  return sorter->descends ? ~key : key;
}

static guint64
number_text (Sorter *sorter, const char *text)
{
  gpointer number;

  if (text == NULL || *text == '\0')
    return LAST;
  if (!g_hash_table_lookup_extended (sorter->numbers, text, NULL, &number))
    {
      number = GUINT_TO_POINTER (sorter->texts->len);
      g_ptr_array_add (sorter->texts, g_strdup (text));
      g_hash_table_insert (sorter->numbers, sorter->texts->pdata[sorter->texts->len - 1], number);
      sorter->text_bytes += strlen (text) + TEXT_OVERHEAD_BYTES;
    }
  return GPOINTER_TO_UINT (number);
}

static guint64
make_key (Sorter *sorter, WgCursor *cursor)
{
  if (sorter->column < 0)
    return number_text (sorter,
                        sorter->table->lookup (sorter->table->owner, cursor->row, sorter->key, 0));

  WgDatum datum = wg_cursor_get (cursor, sorter->column);
  if (sorter->texts != NULL)
    return number_text (sorter, datum.kind == WG_VALUE_TEXT ? datum.text : NULL);
  return make_number_key (sorter, &datum);
}

/* Texts that spell numbers come first, by their values. */
static int
compare_texts (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorter *sorter = data;
  const char *texts[] = { sorter->texts->pdata[*(const guint32 *) a],
                          sorter->texts->pdata[*(const guint32 *) b] };
  double first[WG_MAX_LISTED_NUMBERS], second[WG_MAX_LISTED_NUMBERS];

  if (sorter->column >= 0 && wg_table_get_column (sorter->table, sorter->column)->code == 'r')
    return strcmp (texts[0], texts[1]);

  int n_first = wg_cell_text_read_numbers (texts[0], first),
      n_second = wg_cell_text_read_numbers (texts[1], second);
  if (n_first == 0 || n_second == 0)
    return n_first != n_second ? n_second - n_first
                               : wg_text_compare_naturally (texts[0], texts[1]);
  for (int i = 0; i < MIN (n_first, n_second); i++)
    if (first[i] != second[i])
      return first[i] < second[i] ? -1 : 1;
  return n_first - n_second;
}

/* Replaces the number of each item's text by that text's rank. */
static void
rank_texts (Sorter *sorter, guint32 *items, gsize count)
{
  guint n_texts = sorter->texts->len, rank = 0;
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_texts);
  g_autofree guint32 *ranks = g_new0 (guint32, n_texts + 1);

  for (guint32 i = 0; i < n_texts; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_texts, sorter);
  for (guint i = 0; i < n_texts; i++)
    {
      const guint32 *number = &g_array_index (order, guint32, i);

      rank += i > 0 && compare_texts (number - 1, number, sorter) != 0;
      ranks[*number] = sorter->descends ? n_texts - rank : rank;
    }
  for (guint32 *item = items; item < items + 2 * count; item += 2)
    if (*item != (guint32) LAST)
      *item = ranks[*item];
}

static inline guint
get_digit (const guint32 *item, gsize level)
{
  return item[level / 4] >> (24 - 8 * (level % 4)) & 0xFF;
}

static inline void
swap_items (guint32 *a, guint32 *b, gsize n_words)
{
  for (gsize i = 0; i < n_words; i++)
    {
      guint32 word = a[i];

      a[i] = b[i];
      b[i] = word;
    }
}

/* No two items are equal, since each has its row. */
static inline gboolean
is_before (const guint32 *a, const guint32 *b)
{
  while (*a == *b)
    a++, b++;
  return *a < *b;
}

static void
sort_few (Sorter *sorter, guint32 *items, gsize count)
{
  gsize n_words = sorter->n_words, steps = sorter->n_sorted / ROWS_A_STEP;

  for (gsize i = 1; i < count; i++)
    for (guint32 *item = items + i * n_words; item > items && is_before (item, item - n_words);
         item -= n_words)
      swap_items (item, item - n_words, n_words);
  sorter->n_sorted += count;
  if (sorter->n_sorted / ROWS_A_STEP > steps)
    wg_progress_advance (sorter->progress, 2);
}

/* A radix sort from the highest byte down. The library's sorts would need as much memory again,
 * could not be cancelled, and would say nothing of their progress. */
static void
sort_items (Sorter *sorter, guint32 *items, gsize count, gsize level)
{
  gsize n_words = sorter->n_words;

  if (count <= FEW_ITEMS)
    {
      sort_few (sorter, items, count);
      return;
    }
  if (count > ROWS_A_STEP && wg_job_is_cancelled ())
    return;

  guint32 ends[256] = { 0 }, heads[256];
  for (gsize i = 0; i < count; i++)
    ends[get_digit (items + i * n_words, level)]++;
  for (guint digit = 0, start = 0; digit < 256; digit++)
    {
      heads[digit] = start;
      ends[digit] = start += ends[digit];
    }
  for (guint digit = 0; digit < 256; digit++)
    for (; heads[digit] < ends[digit]; heads[digit]++)
      for (guint32 *item = items + heads[digit] * n_words, own;
           (own = get_digit (item, level)) != digit;)
        swap_items (item, items + heads[own]++ * n_words, n_words);
  for (guint digit = 0, start = 0; digit < 256; start = ends[digit++])
    if (ends[digit] > start)
      sort_items (sorter, items + start * n_words, ends[digit] - start, level + 1);
}

static gboolean
read_items (Sorter *sorter, const WgRows *rows, guint32 *items, GError **error)
{
  g_auto (WgRowWalk) walk = wg_row_walk_start (sorter->table, rows, 0, sorter->table->n_rows);

  for (gsize done = 1; wg_row_walk_next (&walk); done++)
    {
      guint64 key = make_key (sorter, &walk.cursor);

      if (sorter->n_words == MOST_WORDS)
        *items++ = key >> 32;
      *items++ = key;
      *items++ = walk.cursor.row;
      if (sorter->text_bytes > WG_MAX_SORTED_TEXT_BYTES)
        return wg_fail (error, WG_ERROR_LIMIT,
                        _ ("The column has too much text to sort: the limit is %ld MiB. Filter the "
                           "rows first."),
                        WG_MAX_SORTED_TEXT_BYTES / WG_MIB);
      if (done % ROWS_A_STEP == 0)
        wg_progress_advance (sorter->progress, 1);
    }
  return wg_row_walk_finish (&walk, error);
}

static gboolean
parse_order (Sorter *sorter, char *order, GError **error)
{
  const char *end;

  sorter->descends = *g_strstrip (order) == '-';
  sorter->key = g_strchug (order + (*order == '-' || *order == '+'));
  sorter->column = wg_table_match_column (sorter->table, sorter->key, &end);
  if (*end != '\0')
    sorter->column = -1;
  if (sorter->column >= 0)
    return TRUE;
  for (gint64 row = 0; sorter->table->lookup != NULL && row < sorter->table->n_rows; row++)
    if (sorter->table->lookup (sorter->table->owner, row, sorter->key, 0) != NULL)
      return TRUE;
  return wg_table_refuse_column (sorter->table, sorter->key, error);
}

WgRows *
wg_table_sort (const WgTable *table,
               const WgRows *rows,
               const char *order,
               WgProgress *progress,
               GError **error)
{
  g_return_val_if_fail (table != NULL && order != NULL, NULL);

  g_autofree char *text = g_utf8_make_valid (order, -1);
  gint64 count = rows != NULL ? wg_rows_count (rows) : table->n_rows;
  Sorter sorter = { table, .n_words = 2, .progress = progress };
  if (!parse_order (&sorter, text, error))
    return NULL;
  if (count > WG_MAX_SORTED_ROWS || table->n_rows > G_MAXUINT32)
    {
      wg_fail (error, WG_ERROR_LIMIT,
               _ ("%" PRId64 " rows are too many to sort: the limit is %ld. Filter them first."),
               count, WG_MAX_SORTED_ROWS);
      return NULL;
    }

  const WgColumn *column = sorter.column >= 0 ? wg_table_get_column (table, sorter.column) : NULL;
  gboolean is_text = column == NULL || column->kind == WG_VALUE_TEXT;
  g_autoptr (GPtrArray) texts = sorter.texts =
      is_text ? g_ptr_array_new_with_free_func (g_free) : NULL;
  g_autoptr (GHashTable) numbers = sorter.numbers = g_hash_table_new (g_str_hash, g_str_equal);
  if (!is_text && column->size > sizeof (guint32))
    sorter.n_words = MOST_WORDS;

  g_autofree guint32 *items = g_new0 (guint32, (count + 1) * sorter.n_words);
  wg_progress_expect (progress, 3 * (count / ROWS_A_STEP));
  if (!read_items (&sorter, rows, items, error))
    return NULL;
  if (is_text)
    rank_texts (&sorter, items, count);
  sort_items (&sorter, items, count, 0);
  if (g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
    return NULL;
  for (gint64 i = 0; i < count; i++)
    items[i] = items[(i + 1) * sorter.n_words - 1];
  return wg_rows_new_sorted (g_renew (guint32, g_steal_pointer (&items), count + 1), count);
}

static gboolean
is_blank (const char *text)
{
  return text == NULL || text[strspn (text, " \t\r\n")] == '\0';
}

gboolean
wg_table_query (const WgTable *table,
                const WgTableQuery *query,
                WgRows **rows,
                WgRows **unsorted,
                WgProgress *progress,
                GError **error)
{
  g_return_val_if_fail (table != NULL && query != NULL && rows != NULL, FALSE);

  const char *filter = query->filter, *order = query->order;
  /* Room is kept for the sort, or the bar would fill up and then fall back. */
  int reserve = is_blank (order) ? 0 : 3 * (table->n_rows / ROWS_A_STEP);
  g_autoptr (WgRows) found = NULL;

  *rows = NULL;
  wg_progress_expect (progress, reserve);
  if (!is_blank (filter) &&
      (found = wg_table_filter (query->searched ?: table, filter, progress, error)) == NULL)
    return FALSE;
  wg_progress_expect (progress, -reserve);
  if (unsorted != NULL)
    *unsorted = found != NULL ? wg_rows_ref (found) : NULL;
  if (is_blank (order))
    *rows = g_steal_pointer (&found);
  else if ((*rows = wg_table_sort (table, found, order, progress, error)) == NULL)
    return FALSE;
  return TRUE;
}
