#include "base/table/wg-filter-parse.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <math.h>

#define SPACES " \t\r\n"
#define COMPARISON_SIGNS "=<>!~"
#define KEY_ENDS SPACES COMPARISON_SIGNS "()&|+-*/%\"'"

typedef struct
{
  const WgTable *table;
  const char *at;
  int depth;
  int n_groups;        /* the brackets that are open around conditions */
  const char *unknown; /* the latest name that was no column's */
  GError *error;
} Parser;

void
wg_term_free (WgTerm *term)
{
  g_return_if_fail (term != NULL);

  g_clear_pointer (&term->left, wg_term_free);
  g_clear_pointer (&term->right, wg_term_free);
  g_clear_pointer (&term->pattern, g_pattern_spec_free);
  g_free (term->text);
  g_free (term);
}

/* Takes ownership of `left` and `right`, which may be NULL. */
static WgTerm *
term_new (WgTermKind kind, int operation, WgTerm *left, WgTerm *right)
{
  return g_memdup2 (&(WgTerm){ kind, operation, left, right, .column = -1, .component = -1 },
                    sizeof (WgTerm));
}

/* The same, but it fails if either is NULL. */
static WgTerm *
join (WgTermKind kind, int operation, WgTerm *left, WgTerm *right)
{
  g_autoptr (WgTerm) term = term_new (kind, operation, left, right);

  return left != NULL && right != NULL ? g_steal_pointer (&term) : NULL;
}

static WgTerm *
negate (WgTerm *term)
{
  return term != NULL ? term_new (WG_TERM_NOT, 0, term, NULL) : NULL;
}

static char
peek (Parser *parser)
{
  return *(parser->at += strspn (parser->at, SPACES));
}

static gboolean
take (Parser *parser, const char *sign)
{
  gboolean found = peek (parser) != '\0' && g_str_has_prefix (parser->at, sign);

  parser->at += found ? strlen (sign) : 0;
  return found;
}

static gboolean
is_at_keyword (Parser *parser, const char *word)
{
  return peek (parser) != '\0' && g_ascii_strncasecmp (parser->at, word, strlen (word)) == 0 &&
         strchr (SPACES COMPARISON_SIGNS "()", parser->at[strlen (word)]) != NULL;
}

static gboolean
take_keyword (Parser *parser, const char *word)
{
  gboolean found = is_at_keyword (parser, word);

  parser->at += found ? strlen (word) : 0;
  return found;
}

/* Only the first failure is kept. It always returns NULL. */
static WgTerm *
fail (Parser *parser, const char *expected)
{
  if (parser->error == NULL && peek (parser) == '\0')
    /* Translators: such as "a closing bracket". */
    wg_fail (&parser->error, WG_ERROR_USAGE, _ ("The filter ends where it needs %s."), expected);
  else if (parser->error == NULL)
    wg_fail (&parser->error, WG_ERROR_USAGE, _ ("The filter has “%.*s” where it needs %s."),
             (int) strcspn (parser->at, SPACES), parser->at, expected);
  return NULL;
}

static WgTerm *
fail_on_column (Parser *parser, const char *start)
{
  g_autofree char *name = g_strndup (start, strcspn (start + 1, KEY_ENDS) + 1);

  if (parser->error == NULL)
    wg_table_refuse_column (parser->table, name, &parser->error);
  return NULL;
}

static WgTerm *
parse_number (Parser *parser)
{
  const char *start = parser->at;
  gboolean is_hex = g_ascii_strncasecmp (start, "0x", 2) == 0;
  char *whole_end, *end;
  guint64 whole = g_ascii_strtoull (start, &whole_end, is_hex ? 16 : 10);
  double real = g_ascii_strtod (start, &end);

  if (strchr (KEY_ENDS, *end) == NULL)
    return NULL;

  WgTerm *term = term_new (WG_TERM_NUMBER, 0, NULL, NULL);
  term->number = whole_end == end && real <= 0x1p64 ? (long double) whole : real;
  term->is_hex = is_hex;
  parser->at = end;
  return term;
}

static WgTerm *
parse_field (Parser *parser)
{
  g_autoptr (WgTerm) term = term_new (WG_TERM_FIELD, 0, NULL, NULL);
  const char *start = parser->at, *end, *key_end = start + (*start == '*');

  key_end += strcspn (key_end, KEY_ENDS);
  if (key_end - start > 2 && key_end[-2] == '.' &&
      strchr ("xyz", g_ascii_tolower (key_end[-1])) != NULL)
    term->component = g_ascii_tolower (key_end[-1]) - 'x';
  term->column = wg_table_match_column (parser->table, start, &end);
  if (term->column >= 0 && end >= key_end)
    term->component = -1;
  else if (term->column < 0 || term->component < 0 || end != key_end - 2 ||
           wg_table_get_column (parser->table, term->column)->kind != WG_VALUE_TEXT)
    term->column = -1;
  if (key_end == start || (term->column < 0 && parser->table->lookup == NULL))
    {
      parser->unknown = key_end > start ? start : parser->unknown;
      return NULL;
    }
  term->text = term->column >= 0
                   ? g_strdup (wg_table_get_column (parser->table, term->column)->name)
                   : g_strndup (start, key_end - start - (term->component >= 0 ? 2 : 0));
  parser->at = term->column >= 0 ? MAX (end, key_end) : key_end;
  return g_steal_pointer (&term);
}

static WgTerm *parse_arithmetic (Parser *parser, guint level);

static WgTerm *
parse_operand (Parser *parser)
{
  const char *end;
  gboolean is_abs = take (parser, "abs(");

  if (is_abs || take (parser, "("))
    {
      g_autoptr (WgTerm) inner = parse_arithmetic (parser, 0);

      if (inner == NULL || !take (parser, ")"))
        return NULL;
      return is_abs ? term_new (WG_TERM_ABS, 0, g_steal_pointer (&inner), NULL)
                    : g_steal_pointer (&inner);
    }
  if (take (parser, "-"))
    {
      WgTerm *term = parse_arithmetic (parser, G_MAXUINT);

      if (term == NULL || term->kind != WG_TERM_NUMBER)
        return join (WG_TERM_ARITHMETIC, '-', term_new (WG_TERM_NUMBER, 0, NULL, NULL), term);
      term->number = -term->number;
      return term;
    }
  if (wg_cell_text_starts_as_number (parser->at) || is_at_keyword (parser, "nan") ||
      is_at_keyword (parser, "inf"))
    return parse_number (parser);
  if (wg_table_match_column (parser->table, parser->at, &end) < 0)
    for (const char *const *name = (const char *[]){ "row", "#", NULL }; *name != NULL; name++)
      if (g_ascii_strncasecmp (parser->at, *name, strlen (*name)) == 0 &&
          strchr (KEY_ENDS, parser->at[strlen (*name)]) != NULL)
        {
          parser->at += strlen (*name);
          return term_new (WG_TERM_ROW, 0, NULL, NULL);
        }
  return parse_field (parser);
}

/* It sets no error, since what is no arithmetic may yet be words to look for. */
static WgTerm *
parse_arithmetic (Parser *parser, guint level)
{
  static const char *const signs[] = { "|", "&", "+-", "*/%" };

  if (level >= G_N_ELEMENTS (signs))
    {
      WgTerm *operand = parser->depth++ < WG_MAX_FILTER_DEPTH ? parse_operand (parser) : NULL;

      parser->depth--;
      return operand;
    }

  WgTerm *term = parse_arithmetic (parser, level + 1);
  while (term != NULL && peek (parser) != '\0' && strchr (signs[level], *parser->at) != NULL &&
         !g_str_has_prefix (parser->at, "&&") && !g_str_has_prefix (parser->at, "||"))
    {
      char sign = *parser->at++;

      term = join (WG_TERM_ARITHMETIC, sign, term, parse_arithmetic (parser, level + 1));
    }
  return term;
}

/* Takes a word, or text in quotes. With `takes_list`, further numbers belong to a first one. */
static WgTerm *
parse_text (Parser *parser, WgTermKind kind, gboolean takes_list)
{
  const char *ends = parser->n_groups > 0 ? SPACES ")" : SPACES;
  gboolean is_quoted = peek (parser) == '"' || *parser->at == '\'';
  const char *start = parser->at + is_quoted;
  const char *end = is_quoted ? strchr (start, *parser->at) : start + strcspn (start, ends);

  if (end == NULL)
    parser->at += strlen (parser->at);
  if (end == NULL || (end == start && !is_quoted))
    return fail (parser, end == NULL ? _ ("a closing quote") : _ ("a value"));
  for (const char *next; takes_list && !is_quoted && wg_cell_text_starts_as_number (start) &&
                         wg_cell_text_starts_as_number (next = end + strspn (end, SPACES));)
    end = next + strcspn (next, ends);
  parser->at = end + is_quoted;

  WgTerm *term = term_new (kind, 0, NULL, NULL);
  g_autofree char *text = g_strndup (start, end - start);
  GString *folded = g_string_new (NULL);
  wg_cell_text_fold (folded, text);
  term->text = g_string_free (folded, FALSE);
  term->n_numbers = wg_cell_text_read_numbers (text, term->numbers);
  /* An entity's model "*4" is no pattern. */
  if (!is_quoted && strchr (text, '*') != NULL &&
      !(*text == '*' && wg_cell_text_starts_as_number (text + 1)))
    term->pattern = g_pattern_spec_new (term->text);
  return term;
}

/* Returns the outcomes for which the comparison holds, or fails to if it is negated; 0 for none. */
static int
take_comparison (Parser *parser, gboolean *is_negated)
{
  static const struct
  {
    const char *sign;
    int outcomes;
    gboolean is_negated;
  } signs[] = {
    { "==", WG_IF_EQUAL },
    { "=", WG_IF_EQUAL },
    { "!=", WG_IF_EQUAL, TRUE },
    { "<>", WG_IF_EQUAL, TRUE },
    { "<=", WG_IF_LESS | WG_IF_EQUAL },
    { ">=", WG_IF_GREATER | WG_IF_EQUAL },
    { "<", WG_IF_LESS },
    { ">", WG_IF_GREATER },
    { "~", WG_IF_PART },
    { "!~", WG_IF_PART, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (take (parser, signs[i].sign))
      {
        *is_negated = signs[i].is_negated;
        return signs[i].outcomes;
      }
  return 0;
}

static gboolean
is_text_field (const Parser *parser, const WgTerm *term)
{
  return term->kind == WG_TERM_FIELD && term->component < 0 &&
         (term->column < 0 ||
          wg_table_get_column (parser->table, term->column)->kind == WG_VALUE_TEXT);
}

/* A float is typed as it is shown, which is seldom its exact value, and a mask has no sign. */
static void
fit_number_to_column (const Parser *parser, WgTerm *number, const WgTerm *field)
{
  if (number->kind != WG_TERM_NUMBER || field->kind != WG_TERM_FIELD || field->column < 0)
    return;

  const WgColumn *column = wg_table_get_column (parser->table, field->column);
  long double range = ldexpl (1, 8 * MIN (column->size, 8));
  if (column->kind == WG_VALUE_FLOAT && column->size <= sizeof (float))
    number->number = (float) number->number;
  else if (column->kind == WG_VALUE_INT && number->is_hex && number->number >= range / 2 &&
           number->number < range)
    number->number -= range;
}

/* Takes ownership of `left`. */
static WgTerm *
parse_right_side (Parser *parser, WgTerm *left, int outcomes)
{
  gboolean is_equality = outcomes == WG_IF_EQUAL || outcomes == WG_IF_PART;
  gboolean may_be_text =
      is_text_field (parser, left) || (left->kind == WG_TERM_FIELD && left->column >= 0 &&
                                       wg_table_has_names (parser->table, left->column));
  gboolean is_text = is_text_field (parser, left) ? is_equality : outcomes == WG_IF_PART;
  const char *start = (peek (parser), parser->at);

  parser->unknown = NULL;
  g_autoptr (WgTerm) right = is_text ? NULL : parse_arithmetic (parser, 0);
  if (right != NULL)
    {
      fit_number_to_column (parser, right, left);
      fit_number_to_column (parser, left, right);
      return term_new (WG_TERM_COMPARE_NUMBERS, outcomes, left, g_steal_pointer (&right));
    }
  if (may_be_text)
    {
      parser->at = start;
      return join (WG_TERM_COMPARE_TEXT, outcomes, left, parse_text (parser, WG_TERM_WORD, TRUE));
    }
  wg_term_free (left);
  if (is_text && parser->error == NULL)
    wg_fail (&parser->error, WG_ERROR_USAGE,
             _ ("Only text and names can be compared with ~. For numbers, use =, < or >."));
  return parser->unknown != NULL ? fail_on_column (parser, parser->unknown)
                                 : fail (parser, _ ("a number or a column"));
}

static gboolean
has_any_text (const WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (wg_table_has_names (table, i) || (wg_table_get_column (table, i)->kind == WG_VALUE_TEXT &&
                                          wg_table_get_column (table, i)->code != 'r'))
      return TRUE;
  return FALSE;
}

static WgTerm *
parse_word (Parser *parser, gboolean is_arithmetic)
{
  const char *start = parser->at, *after = start + strcspn (start, SPACES COMPARISON_SIGNS);
  gboolean is_quoted = *start == '"' || *start == '\'';

  after += strspn (after, SPACES);
  if (after == start && !is_quoted)
    return fail (parser, _ ("a condition"));
  if (!is_quoted && *after != '\0' && strchr ("=<>~", after[*after == '!']) != NULL &&
      after[*after == '!'] != '\0')
    return parser->unknown != NULL ? fail_on_column (parser, parser->unknown)
                                   : fail (parser, _ ("a column"));

  g_autoptr (WgTerm) word = parse_text (parser, WG_TERM_WORD, FALSE);
  /* The name of a column of numbers, by itself, is a comparison that has not been finished. */
  if (word == NULL || word->n_numbers == 1 || is_quoted ||
      (has_any_text (parser->table) && (!is_arithmetic || parser->table->layout == NULL)))
    return g_steal_pointer (&word);
  return parser->unknown != NULL ? fail_on_column (parser, parser->unknown)
                                 : fail (parser, _ ("a comparison, such as > 5"));
}

static WgTerm *parse_alternatives (Parser *parser);

static WgTerm *
parse_condition (Parser *parser)
{
  if (take_keyword (parser, "not") ||
      (peek (parser) == '!' && strchr ("=~", parser->at[1]) == NULL && take (parser, "!")))
    {
      WgTerm *inner = parser->depth++ < WG_MAX_FILTER_DEPTH ? parse_condition (parser)
                                                            : fail (parser, _ ("fewer brackets"));

      parser->depth--;
      return negate (inner);
    }

  const char *start = parser->at;
  gboolean is_negated;
  parser->unknown = NULL;
  g_autoptr (WgTerm) left = parse_arithmetic (parser, 0);
  int outcomes = left != NULL ? take_comparison (parser, &is_negated) : 0;
  if (outcomes != 0)
    {
      WgTerm *comparison = parse_right_side (parser, g_steal_pointer (&left), outcomes);
      return is_negated ? negate (comparison) : comparison;
    }
  /* A mask by itself asks whether any of its bits is set. */
  if (left != NULL && left->kind == WG_TERM_ARITHMETIC && left->operation == '&')
    return term_new (WG_TERM_COMPARE_NUMBERS, WG_IF_LESS | WG_IF_GREATER, g_steal_pointer (&left),
                     term_new (WG_TERM_NUMBER, 0, NULL, NULL));

  parser->at = start;
  if (!take (parser, "("))
    return parse_word (parser, left != NULL);
  parser->n_groups++;
  g_autoptr (WgTerm) group = parser->depth++ < WG_MAX_FILTER_DEPTH
                                 ? parse_alternatives (parser)
                                 : fail (parser, _ ("fewer brackets"));
  parser->depth--;
  parser->n_groups--;
  return group == NULL || take (parser, ")") ? g_steal_pointer (&group)
                                             : fail (parser, _ ("a closing bracket"));
}

/* Conditions with nothing between them must all hold, as the words of a search must. */
static WgTerm *
parse_conditions (Parser *parser)
{
  WgTerm *term = parse_condition (parser);

  while (term != NULL && peek (parser) != '\0' && *parser->at != ')' &&
         !is_at_keyword (parser, "or") && !g_str_has_prefix (parser->at, "||"))
    {
      if (!take_keyword (parser, "and"))
        take (parser, "&&");
      term = join (WG_TERM_AND, 0, term, parse_condition (parser));
    }
  return term;
}

static WgTerm *
parse_alternatives (Parser *parser)
{
  WgTerm *term = parse_conditions (parser);

  while (term != NULL && (take_keyword (parser, "or") || take (parser, "||")))
    term = join (WG_TERM_OR, 0, term, parse_conditions (parser));
  return term;
}

WgTerm *
wg_filter_parse (const WgTable *table, const char *text, GError **error)
{
  g_return_val_if_fail (table != NULL && text != NULL, NULL);

  if (strlen (text) > WG_MAX_FILTER_BYTES)
    {
      wg_fail (error, WG_ERROR_LIMIT, _ ("A filter can have at most %d bytes."),
               WG_MAX_FILTER_BYTES);
      return NULL;
    }

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  Parser parser = { table, valid };
  g_autoptr (WgTerm) term = parse_alternatives (&parser);
  if (term != NULL && peek (&parser) != '\0')
    fail (&parser, _ ("“and” or “or”"));
  if (parser.error == NULL)
    return g_steal_pointer (&term);
  g_propagate_error (error, parser.error);
  return NULL;
}
