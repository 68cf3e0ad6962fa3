/* From JSON text to a tree. */
#include "base/json/wg-json-tree.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>

typedef struct
{
  WgTextFile *text;
  const char *at;
  guint n_values;
  WgJsonLeniencyFunc on_leniency;
  GError **error;
} Parser;

static WgJsonValue *read_value (Parser *parser, int depth);

static gsize
get_offset (const Parser *parser)
{
  return parser->at - parser->text->chars;
}

static gpointer
expect (Parser *parser, const char *expected)
{
  g_autofree char *found = g_utf8_substring (parser->at, 0, *parser->at != '\0');
  g_autofree char *cause =
      *found == '\0'
          /* Translators: such as "a value" or "a colon". */
          ? g_strdup_printf (_ ("The file ends where %s should be. It may have been cut short: "
                                "copy or save it again."),
                             expected)
          /* Translators: the second is such as "a value" or "a colon". */
          : g_strdup_printf (_ ("“%s” stands where %s should be. Correct it in a text editor."),
                             found, expected);

  wg_text_file_fail (parser->text, parser->error, WG_ERROR_DAMAGED, get_offset (parser), cause);
  return NULL;
}

static void
tolerate (Parser *parser, const char *what)
{
  if (parser->on_leniency != NULL)
    parser->on_leniency (parser->text, get_offset (parser), what, FALSE);
}

static void
pass_over (Parser *parser, const char *what)
{
  parser->text->has_extras = TRUE;
  if (parser->on_leniency != NULL)
    parser->on_leniency (parser->text, get_offset (parser), what, TRUE);
}

static void
skip_space (Parser *parser)
{
  for (;;)
    {
      parser->at += strspn (parser->at, " \t\r\n");

      gboolean is_block = strncmp (parser->at, "/*", 2) == 0;
      if (!is_block && strncmp (parser->at, "//", 2) != 0)
        return;
      pass_over (parser, _ ("a comment"));
      for (parser->at += 2; *parser->at != '\0'; parser->at++)
        if (is_block ? parser->at[0] == '*' && parser->at[1] == '/'
                     : *parser->at == '\r' || *parser->at == '\n')
          {
            parser->at += is_block ? 2 : 1;
            break;
          }
    }
}

/* -1 unless `at` is "\uXXXX". */
static int
peek_unit (const char *at)
{
  int unit = 0;

  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

static gboolean
read_escape (Parser *parser, GString *out)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = parser->at[1] != '\0' ? strchr (letters, parser->at[1]) : NULL;
  int unit = peek_unit (parser->at), low;

  if (letter != NULL)
    {
      g_string_append_c (out, meanings[letter - letters]);
      parser->at += 2;
      return TRUE;
    }
  if (unit < 0)
    return FALSE;
  parser->at += 6;
  if (unit >> 10 == 0xD800 >> 10 && (low = peek_unit (parser->at)) >> 10 == 0xDC00 >> 10)
    {
      unit = 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF));
      parser->at += 6;
    }
  g_string_append_unichar (out, unit != 0 && g_unichar_validate (unit) ? unit : 0xFFFD);
  return TRUE;
}

static char *
read_string (Parser *parser)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (parser->at++; *parser->at != '"';)
    if (*parser->at == '\\')
      {
        if (!read_escape (parser, out))
          return expect (parser, _ ("a doubled backslash"));
      }
    else if ((guint8) *parser->at < ' ')
      return expect (parser, _ ("a closing quotation mark"));
    else
      g_string_append_c (out, *parser->at++);
  parser->at++;
  return g_string_free (g_steal_pointer (&out), FALSE);
}

static gboolean
skip_digits (Parser *parser)
{
  gsize count = strspn (parser->at, G_CSET_DIGITS);

  parser->at += count;
  return count > 0;
}

static gboolean
skip_one_of (Parser *parser, const char *characters)
{
  gboolean found = *parser->at != '\0' && strchr (characters, *parser->at) != NULL;

  parser->at += found;
  return found;
}

static WgJsonValue *
read_number (Parser *parser)
{
  const char *start = parser->at;

  skip_one_of (parser, "-");
  if (!skip_one_of (parser, "0") && !skip_digits (parser))
    return expect (parser, _ ("a value"));
  if (skip_one_of (parser, ".") && !skip_digits (parser))
    return expect (parser, _ ("a digit"));
  if (skip_one_of (parser, "eE"))
    {
      skip_one_of (parser, "+-");
      if (!skip_digits (parser))
        return expect (parser, _ ("a digit"));
    }

  g_autofree char *text = g_strndup (start, parser->at - start);
  return wg_json_new (WG_JSON_NUMBER, text);
}

static WgJsonValue *
read_scalar (Parser *parser)
{
  static const char *const words[] = { "null", "true", "false" };

  if (*parser->at == '"')
    {
      g_autofree char *text = read_string (parser);

      return text != NULL ? wg_json_new (WG_JSON_STRING, text) : NULL;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strncasecmp (parser->at, words[i], strlen (words[i])) == 0)
      {
        if (strncmp (parser->at, words[i], strlen (words[i])) != 0)
          tolerate (parser, _ ("capitals in true, false or null"));
        parser->at += strlen (words[i]);
        return wg_json_new (i == 0 ? WG_JSON_NULL : WG_JSON_BOOL, words[i]);
      }
  return read_number (parser);
}

static char *
read_key (Parser *parser)
{
  g_autofree char *key =
      *parser->at == '"' ? read_string (parser) : expect (parser, _ ("a key in quotation marks"));

  if (key == NULL)
    return NULL;
  skip_space (parser);
  if (!skip_one_of (parser, ":"))
    return expect (parser, _ ("a colon"));
  skip_space (parser);
  return g_steal_pointer (&key);
}

static WgJsonValue *
read_members (Parser *parser, int depth)
{
  gboolean is_object = *parser->at++ == '{';
  const char *closing = is_object ? "}" : "]";
  g_autoptr (WgJsonValue) parent = wg_json_new (is_object ? WG_JSON_OBJECT : WG_JSON_ARRAY, NULL);

  skip_space (parser);
  while (!skip_one_of (parser, closing))
    {
      g_autofree char *key = is_object ? read_key (parser) : NULL;
      WgJsonValue *value = is_object && key == NULL ? NULL : read_value (parser, depth + 1);

      if (value == NULL)
        return NULL;
      wg_json_append (parent, key, value);
      skip_space (parser);
      if (*parser->at == *closing)
        continue;
      if (!skip_one_of (parser, ","))
        return expect (parser, _ ("a comma or a closing bracket"));
      skip_space (parser);
      if (*parser->at == *closing)
        tolerate (parser, _ ("a comma before a closing bracket"));
    }
  return g_steal_pointer (&parent);
}

static WgJsonValue *
read_value (Parser *parser, int depth)
{
  gsize start = get_offset (parser);

  if (depth > WG_MAX_JSON_DEPTH || ++parser->n_values > WG_MAX_JSON_VALUES)
    {
      g_autofree char *cause =
          depth > WG_MAX_JSON_DEPTH
              ? g_strdup_printf (_ ("Brackets nest deeper than the limit of %d."),
                                 WG_MAX_JSON_DEPTH)
              : g_strdup_printf (_ ("The file has more than the limit of %d values."),
                                 WG_MAX_JSON_VALUES);

      wg_text_file_fail (parser->text, parser->error, WG_ERROR_LIMIT, start, cause);
      return NULL;
    }

  WgJsonValue *value = *parser->at == '{' || *parser->at == '[' ? read_members (parser, depth)
                                                                : read_scalar (parser);
  if (value != NULL)
    {
      value->offset = start;
      value->size = get_offset (parser) - start;
    }
  return value;
}

WgJsonValue *
wg_json_read (WgTextFile *text, WgJsonLeniencyFunc on_leniency, GError **error)
{
  g_return_val_if_fail (text != NULL, NULL);

  Parser parser = { text, text->chars + text->start, .on_leniency = on_leniency, .error = error };

  skip_space (&parser);

  WgJsonValue *root = read_value (&parser, 1);
  if (root != NULL)
    skip_space (&parser);
  if (root != NULL && *parser.at != '\0')
    pass_over (&parser, _ ("text after the last bracket"));
  return root;
}

WgJsonValue *
wg_json_read_file (WgSource *source, gsize limit, GError **error)
{
  g_return_val_if_fail (source != NULL, NULL);

  g_auto (WgTextFile) text;
  g_autoptr (WgJsonValue) root = wg_text_file_load (&text, source, limit, NULL, error)
                                     ? wg_json_read (&text, NULL, error)
                                     : NULL;

  if (root == NULL)
    return NULL;

  /* Two files may have run together, or a bracket may be too many. Going on would lose the rest. */
  gsize end = root->offset + root->size;
  end += strspn (text.chars + end, " \t\r\n");
  if (end == text.size)
    return g_steal_pointer (&root);
  wg_text_file_fail (&text, error, WG_ERROR_DAMAGED, end,
                     _ ("Text follows the last bracket. Correct it in a text editor."));
  return NULL;
}
