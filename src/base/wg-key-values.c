#include "base/wg-key-values.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define MOST_WARNINGS 20
#define SPACES " \t\r\n\v\f"

typedef enum
{
  TOKEN_END,
  TOKEN_TEXT,
  TOKEN_CONDITION,
  TOKEN_OPEN,
  TOKEN_CLOSE,
} TokenKind;

typedef struct
{
  TokenKind kind;
  WgTextRange range;
  WgTextRange inner; /* without quotes */
  guint line;
} Token;

typedef struct
{
  const char *text;
  const char *path;
  WgProblems *warnings;
  gboolean has_escapes;
  Token token; /* the next one */
  gsize position;
  gsize last_end; /* of the token before */
  guint line;
  guint n_pairs;
  guint n_warnings;
} Parser;

static void
warn (Parser *parser, guint line, const char *message)
{
  if (parser->n_warnings++ < MOST_WARNINGS)
    wg_problems_add (parser->warnings, WG_SEVERITY_WARNING, parser->path, NULL, WG_NO_OFFSET,
                     _ ("Line %u: %s"), line, message);
}

static void
skip (Parser *parser, gsize count)
{
  for (const char *at = parser->text + parser->position, *end = at + count; at < end; at++)
    parser->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
  parser->position += count;
}

static gboolean
is_comment (const char *at)
{
  return at[0] == '/' && at[1] == '/';
}

/* People leave the quotes off vectors too, as in [1 1 1]. */
static gsize
measure_word (const char *at)
{
  gsize length = *at == '[' ? strcspn (at + 1, "[]\r\n\"{}") + 1 : 0;

  return at[length] == ']' ? length + 1 : strcspn (at, SPACES "\"{}");
}

/* `at` follows the opening quotation mark. */
static gsize
measure_quoted (const Parser *parser, const char *at)
{
  gsize length = 0;

  while (at[length] != '\0' && at[length] != '"')
    length += parser->has_escapes && at[length] == '\\' && at[length + 1] != '\0' ? 2 : 1;
  return length;
}

static void
advance (Parser *parser)
{
  const char *at;

  parser->last_end = parser->position;
  for (skip (parser, strspn (parser->text + parser->position, SPACES));
       is_comment (at = parser->text + parser->position);
       skip (parser, strspn (parser->text + parser->position, SPACES)))
    skip (parser, strcspn (at, "\r\n"));

  Token token = { TOKEN_TEXT, { parser->position }, .line = parser->line };
  gsize length = *at == '"' ? measure_quoted (parser, at + 1) : 0;
  if (*at == '"')
    {
      token.inner = (WgTextRange){ parser->position + 1, parser->position + 1 + length };
      if (at[length + 1] == '\0')
        warn (parser, token.line, _ ("This quotation mark is never closed. Add the second one."));
      length += at[length + 1] == '\0' ? 1 : 2;
    }
  else
    {
      length = *at == '{' || *at == '}' ? 1 : measure_word (at);
      token.inner = (WgTextRange){ parser->position, parser->position + length };
      token.kind = *at == '\0'                                          ? TOKEN_END
                   : *at == '{'                                         ? TOKEN_OPEN
                   : *at == '}'                                         ? TOKEN_CLOSE
                   : *at == '[' && at[1 + strspn (at + 1, " !")] == '$' ? TOKEN_CONDITION
                                                                        : TOKEN_TEXT;
    }
  skip (parser, length);
  token.range.end = parser->position;
  parser->token = token;
}

static char *
dup_token (const Parser *parser)
{
  GString *text = g_string_sized_new (parser->token.inner.end - parser->token.inner.start);

  for (const char *at = parser->text + parser->token.inner.start,
                  *end = parser->text + parser->token.inner.end;
       at < end; at++)
    {
      at += parser->has_escapes && *at == '\\' && at + 1 < end && strchr ("\\\"", at[1]) != NULL;
      g_string_append_c (text, *at);
    }
  return g_string_free (text, FALSE);
}

/* A condition is names of platforms, joined by && and ||. We take the part of Windows. */
static gboolean
holds (const char *condition)
{
  gboolean any = FALSE, all = TRUE, is_negated = FALSE;

  for (const char *at = condition; *at != '\0'; at++)
    if (*at == '!')
      is_negated = !is_negated;
    else if (*at == '|' && at[1] == '|')
      {
        any |= all;
        all = TRUE;
      }
    else if (*at == '$')
      {
        all &= is_negated != (g_ascii_strncasecmp (at, "$WIN", strlen ("$WIN")) == 0);
        is_negated = FALSE;
      }
  return any || all;
}

static void
read_conditions (Parser *parser, WgKeyValue *pair)
{
  for (; parser->token.kind == TOKEN_CONDITION; advance (parser))
    {
      g_autofree char *condition = dup_token (parser);

      pair->applies &= holds (condition);
    }
}

static gboolean read_block (Parser *parser, WgKeyValue *block, int depth, GError **error);

static gboolean
read_pair (Parser *parser, WgKeyValue *pair, int depth, GError **error)
{
  *pair = (WgKeyValue){ .applies = TRUE, parser->token.line, parser->token.range };
  pair->key = parser->token.kind == TOKEN_OPEN ? g_strdup ("") : dup_token (parser);
  if (parser->token.kind == TOKEN_OPEN)
    warn (parser, pair->line, _ ("This block has no name. Look for a missing quotation mark."));
  else
    advance (parser);
  read_conditions (parser, pair);

  if (parser->token.kind == TOKEN_OPEN)
    {
      advance (parser);
      if (!read_block (parser, pair, depth + 1, error))
        return FALSE;
    }
  else if (parser->token.kind == TOKEN_TEXT)
    {
      pair->value = dup_token (parser);
      pair->value_range = parser->token.inner;
      advance (parser);
      read_conditions (parser, pair);
    }
  else
    {
      pair->value = g_strdup ("");
      pair->value_range = (WgTextRange){ parser->last_end, parser->last_end };
      warn (parser, pair->line,
            _ ("This key has no value. Put quotes around a value with spaces."));
    }
  pair->range.end = parser->last_end;
  return TRUE;
}

static gboolean
read_block (Parser *parser, WgKeyValue *block, int depth, GError **error)
{
  block->children = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_key_value_free);
  if (depth > WG_MAX_KEY_VALUE_DEPTH)
    return wg_fail (error, WG_ERROR_LIMIT, _ ("Line %u: Blocks nest deeper than the limit of %d."),
                    block->line, WG_MAX_KEY_VALUE_DEPTH);
  while (parser->token.kind != TOKEN_END)
    if (parser->token.kind == TOKEN_CLOSE)
      {
        if (depth == 0)
          warn (parser, parser->token.line, _ ("This brace closes nothing. Remove it."));
        advance (parser);
        if (depth > 0)
          return TRUE;
      }
    else if (parser->token.kind == TOKEN_CONDITION)
      advance (parser);
    else if (++parser->n_pairs > WG_MAX_KEY_VALUES)
      return wg_fail (error, WG_ERROR_LIMIT,
                      _ ("Line %u: There are more keys than the limit of %d."), parser->token.line,
                      WG_MAX_KEY_VALUES);
    else
      {
        WgKeyValue *pair = g_new (WgKeyValue, 1);

        g_ptr_array_add (block->children, pair);
        if (!read_pair (parser, pair, depth, error))
          return FALSE;
      }
  if (depth > 0)
    warn (parser, block->line, _ ("This block is never closed. Add a brace at its end."));
  return TRUE;
}

WgKeyValue *
wg_key_values_parse (const char *text, const char *path, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (text != NULL && path != NULL, NULL);

  Parser parser = { text, path, warnings, wg_path_has_extension (path, "vdf|acf"), .line = 1 };
  g_autoptr (WgKeyValue) root = g_new0 (WgKeyValue, 1);

  root->applies = TRUE;
  advance (&parser);
  return read_block (&parser, root, 0, error) ? g_steal_pointer (&root) : NULL;
}

WgKeyValue *
wg_key_values_read (WgSource *source, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (source != NULL, NULL);

  g_autofree char *text = wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, error);

  return text != NULL ? wg_key_values_parse (text, wg_source_get_path (source), warnings, error)
                      : NULL;
}

void
wg_key_value_free (WgKeyValue *pair)
{
  g_return_if_fail (pair != NULL);

  g_clear_pointer (&pair->children, g_ptr_array_unref);
  g_free (pair->key);
  g_free (pair->value);
  g_free (pair);
}

static const WgKeyValue *
find (const WgKeyValue *block, const char *key, gboolean is_block)
{
  for (guint i = 0; block != NULL && block->children != NULL && i < block->children->len; i++)
    {
      const WgKeyValue *pair = block->children->pdata[i];

      if (pair->applies && (pair->children != NULL) == is_block &&
          (key == NULL || wg_text_case_equal (pair->key, key)))
        return pair;
    }
  return NULL;
}

const char *
wg_key_values_get (const WgKeyValue *block, const char *key)
{
  const WgKeyValue *pair = find (block, key, FALSE);

  return pair != NULL ? pair->value : NULL;
}

const WgKeyValue *
wg_key_values_get_block (const WgKeyValue *block, const char *key)
{
  return find (block, key, TRUE);
}
