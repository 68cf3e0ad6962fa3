#include "base/table/wg-filter.h"

#include "base/table/wg-filter-parse.h"
#include "base/wg-text.h"

#include <math.h>

#define ROWS_A_STEP 4096

typedef struct
{
  WgCursor *cursor;
  GString *folded;
} Row;

/* Returns the `nth` text that the row has for a field, or NULL. Only a key can repeat. */
static const char *
get_text (const Row *row, const WgTerm *field, guint nth)
{
  const WgTable *table = row->cursor->table;
  const char *value = table->lookup != NULL
                          ? table->lookup (table->owner, row->cursor->row, field->text, nth)
                          : NULL;

  if (value != NULL || nth > 0 || field->column < 0)
    return value;

  WgDatum datum = wg_cursor_get (row->cursor, field->column);
  return datum.kind == WG_VALUE_TEXT ? datum.text
                                     : wg_table_get_name (table, field->column, &datum);
}

static long double
get_datum_number (const WgDatum *datum)
{
  return datum->kind == WG_VALUE_UINT    ? (long double) datum->natural
         : datum->kind == WG_VALUE_INT   ? (long double) datum->integer
         : datum->kind == WG_VALUE_FLOAT ? datum->real
                                         : NAN;
}

/* What is missing, or is no number, is not less or greater than anything. */
static long double
get_field_number (const Row *row, const WgTerm *field)
{
  WgDatum datum =
      field->column >= 0 ? wg_cursor_get (row->cursor, field->column) : (WgDatum){ WG_VALUE_TEXT };

  if (datum.kind != WG_VALUE_TEXT)
    return get_datum_number (&datum);

  double numbers[WG_MAX_LISTED_NUMBERS];
  int count = wg_cell_text_read_numbers (get_text (row, field, 0) ?: "", numbers);
  if (field->component < 0)
    return count == 1 ? numbers[0] : NAN;
  return field->component < count ? numbers[field->component] : NAN;
}

static gboolean
get_bits (long double number, guint64 *bits)
{
  if (!(number >= -0x1p63 && number < 0x1p64))
    return FALSE;
  *bits = number < 0 ? (guint64) (gint64) number : (guint64) number;
  return TRUE;
}

static long double
calculate (int sign, long double a, long double b)
{
  guint64 left, right;

  switch (sign)
    {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      return fmodl (a, b);
    default:
      if (!get_bits (a, &left) || !get_bits (b, &right))
        return NAN;
      return sign == '&' ? left & right : left | right;
    }
}

static long double
evaluate (const Row *row, const WgTerm *term)
{
  switch (term->kind)
    {
    case WG_TERM_FIELD:
      return get_field_number (row, term);
    case WG_TERM_ROW:
      return row->cursor->row;
    case WG_TERM_ABS:
      return fabsl (evaluate (row, term->left));
    case WG_TERM_ARITHMETIC:
      return calculate (term->operation, evaluate (row, term->left), evaluate (row, term->right));
    default:
      return term->number;
    }
}

static gboolean
compare_numbers (const Row *row, const WgTerm *term)
{
  long double a = evaluate (row, term->left), b = evaluate (row, term->right);

  if (term->right->kind == WG_TERM_NUMBER && isnan (b))
    return isnan (a) && (term->operation & WG_IF_EQUAL);
  return (term->operation & (a < b    ? WG_IF_LESS
                             : a > b  ? WG_IF_GREATER
                             : a == b ? WG_IF_EQUAL
                                      : 0)) != 0;
}

/* Compilers write one number as 90, 90.0 or 90.000000. Hex bytes and long ids are not numbers. */
static gboolean
has_same_numbers (const char *text, const WgTerm *wanted)
{
  double numbers[WG_MAX_LISTED_NUMBERS];
  gboolean same =
      wanted->n_numbers > 0 && wg_cell_text_read_numbers (text, numbers) == wanted->n_numbers;

  for (int i = 0; same && i < wanted->n_numbers; i++)
    same = numbers[i] == wanted->numbers[i] && fabs (numbers[i]) < 1e15;
  return same;
}

static gboolean
compare_one_text (const Row *row, const WgTerm *term, const char *text)
{
  const WgTerm *wanted = term->right;
  int column = term->left->column;

  wg_cell_text_fold (row->folded, text);
  if (term->operation == WG_IF_PART && strstr (row->folded->str, wanted->text) != NULL)
    return TRUE;
  if (term->operation == WG_IF_PART || term->operation == WG_IF_EQUAL)
    return wanted->pattern != NULL
               ? g_pattern_spec_match_string (wanted->pattern, row->folded->str)
               : g_str_equal (row->folded->str, wanted->text) ||
                     ((column < 0 ||
                       wg_table_get_column (row->cursor->table, column)->code != 'r') &&
                      has_same_numbers (text, wanted));

  int order = wg_text_compare_naturally (row->folded->str, wanted->text);
  return (term->operation & (order < 0   ? WG_IF_LESS
                             : order > 0 ? WG_IF_GREATER
                                         : WG_IF_EQUAL)) != 0;
}

static gboolean
compare_text (const Row *row, const WgTerm *term)
{
  const char *text;
  guint nth = 0;

  for (; (text = get_text (row, term->left, nth)) != NULL; nth++)
    if (compare_one_text (row, term, text))
      return TRUE;
  return nth == 0 && term->operation == WG_IF_EQUAL && *term->right->text == '\0';
}

static gboolean
has_word (const Row *row, const WgTerm *word)
{
  const WgTable *table = row->cursor->table;

  for (guint i = 0; i < table->columns->len; i++)
    {
      WgDatum datum = wg_cursor_get (row->cursor, i);
      const char *text =
          datum.kind == WG_VALUE_TEXT ? datum.text : wg_table_get_name (table, i, &datum);

      if (word->n_numbers == 1 && datum.kind != WG_VALUE_TEXT &&
          get_datum_number (&datum) ==
              (datum.kind == WG_VALUE_FLOAT && datum.location.size <= sizeof (float)
                   ? (float) word->numbers[0]
                   : word->numbers[0]))
        return TRUE;
      /* Among records a number is looked for as a value, and not as digits in a name. */
      if (text == NULL || (word->n_numbers == 1 && table->layout != NULL))
        continue;
      wg_cell_text_fold (row->folded, text);
      if (strstr (row->folded->str, word->text) != NULL ||
          (word->pattern != NULL && g_pattern_spec_match_string (word->pattern, row->folded->str)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
holds (const Row *row, const WgTerm *term)
{
  switch (term->kind)
    {
    case WG_TERM_COMPARE_NUMBERS:
      return compare_numbers (row, term);
    case WG_TERM_COMPARE_TEXT:
      return compare_text (row, term);
    case WG_TERM_NOT:
      return !holds (row, term->left);
    case WG_TERM_AND:
      return holds (row, term->left) && holds (row, term->right);
    case WG_TERM_OR:
      return holds (row, term->left) || holds (row, term->right);
    default:
      return has_word (row, term);
    }
}

WgRows *
wg_table_filter (const WgTable *table, const char *expression, WgProgress *progress, GError **error)
{
  g_return_val_if_fail (table != NULL && expression != NULL, NULL);

  g_autoptr (WgTerm) term = wg_filter_parse (table, expression, error);
  if (term == NULL)
    return NULL;

  g_autoptr (WgRows) found = wg_rows_new_set (table->n_rows);
  g_auto (WgRowWalk) walk = wg_row_walk_start (table, NULL, 0, table->n_rows);
  g_autoptr (GString) folded = g_string_new (NULL);
  Row row = { &walk.cursor, folded };
  wg_progress_expect (progress, table->n_rows / ROWS_A_STEP);
  while (wg_row_walk_next (&walk))
    {
      if (holds (&row, term))
        wg_rows_add (found, walk.cursor.row);
      if (walk.cursor.row % ROWS_A_STEP == ROWS_A_STEP - 1)
        wg_progress_advance (progress, 1);
    }
  return wg_row_walk_finish (&walk, error) ? g_steal_pointer (&found) : NULL;
}

char *
wg_filter_for_cell (WgCursor *cursor, guint column)
{
  g_return_val_if_fail (cursor != NULL && column < cursor->table->columns->len, NULL);

  const WgColumn *about = wg_table_get_column (cursor->table, column);
  WgDatum datum = wg_cursor_get (cursor, column);
  g_autofree char *value = wg_datum_format (&datum);
  const char *quote = strchr (value, '"') == NULL ? "\"" : "'";

  if (about->kind != WG_VALUE_TEXT)
    return g_strdup_printf ("%s = %s", about->name, *value != '\0' ? value : "nan");
  return strchr (value, *quote) == NULL
             ? g_strdup_printf ("%s = %s%s%s", about->name, quote, value, quote)
             : NULL;
}
