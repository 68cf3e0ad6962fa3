/* Filtering and sorting tables, and guessing their layouts. */
#include "base/table/wg-filter.h"
#include "base/table/wg-sort.h"
#include "base/table/wg-strides.h"
#include "base/wg-limits.h"
#include "support/test-maps.h"

#include <inttypes.h>
#include <math.h>

/* Takes ownership of `bytes`. */
static WgTable *
tabulate (const char *text, GBytes *bytes)
{
  g_autoptr (GBytes) owned = bytes;
  g_autoptr (WgSource) source =
      test_source (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (text, FALSE, NULL);

  return wg_table_new_records (&(WgLocation){ source, 0, g_bytes_get_size (bytes) }, layout, 0);
}

static WgTable *
make_numbers (void)
{
  return tabulate ("f:x h:first_index H:flags",
                   test_pack ("fhhfhhfhhfhhfhh", 0.1, -2, 0x600, 7.5, 3, 0x200, -4.0, 3, 0, NAN, -1,
                              0xFFFF, 7.5, 0, 4));
}

static WgTable *
make_list (void)
{
  static const char *const rows[][2] = { { "Door10", "1 2 -3.0" },
                                         { "door9", "4 5 6" },
                                         { NULL, "1 2 3" },
                                         { "red key", NULL },
                                         { "*4", "90.000" } };
  WgTable *table = wg_table_new_list ("s:name s:origin q:size");

  for (int i = 0; i < (int) G_N_ELEMENTS (rows); i++)
    {
      wg_table_add_row (table, NULL);
      wg_table_add_text (table, rows[i][0], NULL);
      wg_table_add_text (table, rows[i][1], NULL);
      wg_table_add_number (table, 3 - i, NULL);
    }
  return table;
}

/* `expected` is the rows' numbers in their order, or else a part of the message. */
static void
check (const WgTable *table, const char *filter, const char *order, const char *expected)
{
  g_autoptr (WgRows) rows = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) found = g_string_new (NULL);

  g_test_message ("%s, by %s", filter ?: "all", order ?: "nothing");
  if (!wg_table_query (table, &(WgTableQuery){ filter, order }, &rows, NULL, NULL, &error))
    {
      g_assert_cmpuint (strlen (expected), >, strspn (expected, "0123456789"));
      test_assert_contains (error->message, expected);
      return;
    }

  g_auto (WgRowWalk) walk = wg_row_walk_start (table, rows, 0, G_MAXINT);
  while (wg_row_walk_next (&walk))
    g_string_append_printf (found, "%" PRId64, walk.cursor.row);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_numbers (void)
{
  static const char *const cases[][2] = {
    { " ", "01234" },
    { "x > 5", "14" },
    { "X>=-4 AND x<=0.1", "02" },
    { "x = 0.1", "0" },
    { "x != 7.5", "023" },
    { "x = nan", "3" },
    { "first_index < 0 or flags = 4 and x < 0", "03" },
    { "(first index < 0 || flags = 4) && !(x < 1)", "34" },
    { "not x > 5 first_index == 3", "2" },
    { "flags & 0x400", "03" },
    { "flags & 0x600 = 0x200", "1" },
    { "first_index = 0xFFFF", "3" },
    { "abs(x) > first_index + 1 * 2", "014" },
    { "(x - 1.5) / 2 = 3", "14" },
    { "row % 2 = 1", "13" },
    { "3", "12" },
    { "7.5 4", "4" },
    { "x > 100", "" },
    { "y > 5", "first_index" },
    { "x > y", "“y”" },
    { "x >", "ends where it needs a number or a column" },
    { "x", "a comparison" },
    { "(x > 5", "a closing bracket" },
    { "x > 5)", "“)”" },
    { "x ~ 5", "Only text and names" },
  };
  g_autoptr (WgTable) table = make_numbers ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    check (table, cases[i][0], NULL, cases[i][1]);
}

static void
test_text_cells (void)
{
  static const char *const cases[][2] = {
    { "DOOR", "01" },
    { "name=door10", "0" },
    { "name = door", "" },
    { "name = door*", "01" },
    { "name ~ 'D K'", "3" },
    { "name !~ door", "234" },
    { "name = \"\"", "2" },
    { "name = *4", "4" },
    { "\"red key\"", "3" },
    { "origin = 1 2 -3", "0" },
    { "origin = 90", "4" },
    { "origin.z > 0", "12" },
    { "size < 2", "23" },
    { "name = \"open", "a closing quote" },
    { "nmae = door", "“nmae”" },
  };
  g_autoptr (WgTable) table = make_list ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    check (table, cases[i][0], NULL, cases[i][1]);
}

static void
test_names (void)
{
  g_autoptr (WgTable) table = make_numbers ();
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);

  g_hash_table_insert (names, GINT_TO_POINTER (0), (gpointer) "tools/sky");
  g_hash_table_insert (names, GINT_TO_POINTER (3), (gpointer) "brick/wall7");
  wg_table_set_names (table, 1, names);
  check (table, "first_index ~ BRICK", NULL, "12");
  check (table, "first_index = tools/sky", NULL, "4");
  check (table, "first_index = 3", NULL, "12");
  check (table, "sky", NULL, "4");
  check (table, "7", NULL, "");
}

/* The filter that the window offers for a cell has to find that cell's row. */
static void
test_filter_for_cell (void)
{
  g_autoptr (WgTable) numbers = make_numbers (), list = make_list ();

  for (WgTable **table = (WgTable *[]){ numbers, list, NULL }; *table != NULL; table++)
    for (int cell = 0; cell < 15; cell++)
      {
        g_auto (WgCursor) cursor = { *table };

        g_assert_true (wg_cursor_seek (&cursor, cell / 3, NULL));
        g_autofree char *filter = wg_filter_for_cell (&cursor, cell % 3);
        g_autoptr (WgRows) rows = wg_table_filter (*table, filter, NULL, NULL);
        g_assert_cmpint (wg_rows_find (rows, cursor.row), >=, 0);
        g_assert_cmpint (wg_rows_count (rows), <=, 2);
      }
}

static void
test_limits (void)
{
  g_autoptr (WgTable) table = make_numbers ();
  g_autofree char *brackets = g_strnfill (WG_MAX_FILTER_BYTES, '('),
                  *signs = g_strnfill (WG_MAX_FILTER_BYTES, '!'),
                  *too_long = g_strnfill (WG_MAX_FILTER_BYTES + 1, '1');

  check (table, brackets, NULL, "fewer brackets");
  check (table, signs, NULL, "fewer brackets");
  check (table, too_long, NULL, "at most");
}

static void
test_order (void)
{
  g_autoptr (WgTable) numbers = make_numbers (), list = make_list ();

  check (numbers, NULL, "x", "20143");
  check (numbers, NULL, "-x", "14023");
  check (numbers, NULL, "First Index", "03412");
  check (numbers, "x > 0", "-flags", "014");
  check (numbers, "x > 100", "x", "");
  check (numbers, NULL, "size", "“size”");
  check (list, NULL, "name", "41032");
  check (list, NULL, "-name", "30142");
  check (list, NULL, "size", "32104");
}

/* There are enough rows for several passes of the sort, and several batches of the walk. */
static void
test_many_rows (void)
{
  enum
  {
    COUNT = 150000
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint32 *words = g_new (guint32, 4 * (gsize) COUNT);

  for (int i = 0; i < 4 * COUNT; i++)
    words[i] = g_rand_int (rand) & (i % 2 == 1 ? 0x8FFF0307 : G_MAXUINT32);
  g_autoptr (WgTable) table =
      tabulate ("q:long b:byte x h:short x x x x", g_bytes_new_take (words, 16 * (gsize) COUNT));
  g_autoptr (WgRows) found = wg_table_filter (table, "row % 3 != 1", NULL, NULL);
  g_assert_cmpint (wg_rows_count (found), ==, COUNT * 2 / 3);
  g_assert_cmpint (wg_rows_get (found, COUNT * 2 / 3 - 1), ==, COUNT - 1);
  g_assert_cmpint (wg_rows_find (found, 30002), ==, 20001);
  g_assert_cmpint (wg_rows_find (found, 30001), ==, -1);
  for (guint column = 0; column < table->columns->len; column++)
    {
      g_autoptr (WgRows) sorted =
          wg_table_sort (table, found, wg_table_get_column (table, column)->name, NULL, NULL);
      g_auto (WgRowWalk) walk = wg_row_walk_start (table, sorted, 0, COUNT);
      gint64 last = G_MININT64, last_row = -1, count = 0;

      for (; wg_row_walk_next (&walk); count++)
        {
          gint64 value = wg_cursor_get (&walk.cursor, column).integer;

          g_assert_true (value > last || (value == last && walk.cursor.row > last_row));
          g_assert_cmpint (walk.cursor.row % 3, !=, 1);
          last = value;
          last_row = walk.cursor.row;
        }
      g_assert_cmpint (count, ==, wg_rows_count (found));
    }
}

static void
test_strides (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  for (int i = 0; i < 720; i++)
    {
      g_autoptr (GBytes) record = test_pack (
          "fffihhbbbb", g_rand_double_range (rand, -900, 900), g_rand_double (rand), 64.0, i * 200,
          g_rand_int_range (rand, 0, 3000), g_rand_int_range (rand, -900, 900), i, i, 200, 255);

      g_byte_array_append (bytes, g_bytes_get_data (record, NULL), g_bytes_get_size (record));
    }

  g_autoptr (WgSource) source = test_source (bytes->data, bytes->len);
  g_autoptr (GArray) guesses =
      wg_strides_rank (&(WgLocation){ source, 0, bytes->len }, 0, FALSE, NULL);
  const WgStrideGuess *best = &g_array_index (guesses, WgStrideGuess, 0);
  g_assert_cmpuint (guesses->len, >, 20);
  g_assert_cmpuint (best->stride, ==, 24);
  g_assert_cmpint (best->count, ==, 720);
  g_assert_cmpstr (best->layout, ==, "3f I H h 4B");
  for (guint i = 0; i < guesses->len; i++)
    {
      g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (best[i].layout, FALSE, NULL);

      g_assert_cmpuint (layout->stride, ==, best[i].stride);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/query/numbers", test_numbers);
  g_test_add_func ("/query/text-cells", test_text_cells);
  g_test_add_func ("/query/names", test_names);
  g_test_add_func ("/query/filter-for-cell", test_filter_for_cell);
  g_test_add_func ("/query/limits", test_limits);
  g_test_add_func ("/query/order", test_order);
  g_test_add_func ("/query/many-rows", test_many_rows);
  g_test_add_func ("/query/strides", test_strides);
  return g_test_run ();
}
