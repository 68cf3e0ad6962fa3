#include "base/wg-json-parse.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define ESCAPE_BYTES 6

/* A pass before json-glib's. It lets through only what every version of that reads alike. */
typedef struct
{
  char *text;
  char *at;
  int depth;
  int n_values;
  int n_members[WG_MAX_JSON_DEPTH + 1];
} Scanner;

static gboolean
fail_at_line (GError **error, guint line, const char *cause)
{
  g_autofree char *visible = wg_text_make_visible (cause);

  return wg_fail (error, WG_ERROR_DAMAGED, _ ("The JSON is damaged near line %u: %s."), line, visible);
}

static gboolean
fail (const Scanner *scanner, const char *cause, GError **error)
{
  guint line = 1;

  for (const char *at = scanner->text; at < scanner->at; at++)
    line += *at == '\n';
  return fail_at_line (error, line, cause);
}

/* Of the \u escape at TEXT, or -1. */
static int
get_unit (const char *text)
{
  int unit = 0;

  if (text[0] != '\\' || text[1] != 'u')
    return -1;
  for (int i = 2; i < ESCAPE_BYTES; i++)
    if (g_ascii_isxdigit (text[i]))
      unit = unit << 4 | g_ascii_xdigit_value (text[i]);
    else
      return -1;
  return unit;
}

/* What a C string cannot hold is replaced, as it is in any other text. */
static gboolean
skip_escape (Scanner *scanner)
{
  int unit = get_unit (scanner->at);

  if (unit < 0)
    {
      gboolean known = scanner->at[1] != '\0' && strchr ("\"\\/bfnrt", scanner->at[1]) != NULL;

      scanner->at += known ? 2 : 0;
      return known;
    }
  if ((unit & 0xFC00) == 0xD800 && (get_unit (scanner->at + ESCAPE_BYTES) & 0xFC00) == 0xDC00)
    scanner->at += ESCAPE_BYTES;
  else if (unit == 0 || (unit & 0xF800) == 0xD800)
    for (int i = 0; i < 4; i++)
      scanner->at[2 + i] = (unit == 0 ? "2400" : "FFFD")[i];
  scanner->at += ESCAPE_BYTES;
  return TRUE;
}

static gboolean
skip_string (Scanner *scanner, GError **error)
{
  char *start = scanner->at++;

  while (*(scanner->at += strcspn (scanner->at, "\"\\")) == '\\')
    if (!skip_escape (scanner))
      return fail (scanner, _ ("a backslash in text must be written twice"), error);
  if (*scanner->at++ == '"')
    return TRUE;
  scanner->at = start;
  return fail (scanner, _ ("the text that starts there has no closing quote"), error);
}

static gboolean
blank_comment (Scanner *scanner)
{
  const char *close = g_str_has_prefix (scanner->at, "/*") ? strstr (scanner->at + 2, "*/") : NULL;
  const char *end = close != NULL ? close + 2 : scanner->at + strcspn (scanner->at, "\n");

  if (close == NULL && scanner->at[1] != '/')
    return FALSE;
  for (; scanner->at < end; scanner->at++)
    if (*scanner->at != '\n')
      *scanner->at = ' ';
  return TRUE;
}

static gboolean
count_mark (Scanner *scanner, char mark, GError **error)
{
  gboolean opens = mark == '[' || mark == '{';

  scanner->depth += opens - ((mark == ']' || mark == '}') && scanner->depth > 0);
  if (scanner->depth > WG_MAX_JSON_DEPTH)
    return wg_fail (error, WG_ERROR_LIMIT, _ ("The JSON nests deeper than the limit of %d levels."),
                    WG_MAX_JSON_DEPTH);
  if (opens)
    scanner->n_members[scanner->depth] = 0;
  if (mark == ':' && ++scanner->n_members[scanner->depth] > WG_MAX_JSON_MEMBERS)
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("An object in the JSON has more than the limit of %d members."),
                    WG_MAX_JSON_MEMBERS);
  if ((opens || mark == ',') && ++scanner->n_values > WG_MAX_JSON_VALUES)
    return wg_fail (error, WG_ERROR_LIMIT, _ ("The JSON has more than the limit of %d values."),
                    WG_MAX_JSON_VALUES);
  return TRUE;
}

static gboolean
scan (Scanner *scanner, GError **error)
{
  gboolean ok = TRUE;

  while (ok && *scanner->at != '\0')
    if (*scanner->at == '"')
      ok = skip_string (scanner, error);
    else if (g_ascii_isalnum (*scanner->at) || strchr (" \t\r\n+-.,:[]{}", *scanner->at) != NULL)
      ok = count_mark (scanner, *scanner->at++, error);
    else if (*scanner->at != '/' || !blank_comment (scanner))
      ok = fail (scanner, _ ("text and names must be in straight double quotes"), error);
  return ok;
}

static void
note_line (JsonParser *parser, gpointer error, guint *line)
{
  *line = json_parser_get_current_line (parser);
}

JsonNode *
wg_json_parse (const char *text, GError **error)
{
  g_autofree char *copy = g_utf8_make_valid (text, -1);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) syntax = NULL;
  guint line = 1;

  if (!scan (&(Scanner){ copy, copy }, error))
    return NULL;
  g_signal_connect (parser, "error", G_CALLBACK (note_line), &line);
  if (json_parser_load_from_data (parser, copy, -1, &syntax) && json_parser_get_root (parser) != NULL)
    return json_node_ref (json_parser_get_root (parser));

  /* Its own messages start with the place, in a form that is not for people. */
  const char *cause = syntax != NULL ? g_strrstr (syntax->message, ": ") : NULL;
  fail_at_line (error, line, cause != NULL ? cause + 2 : _ ("there is no value"));
  return NULL;
}
