#include "bsp/entities/wg-entity-text.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "files/wg-sniff.h"

#include <glib/gi18n.h>

#define MAX_REPORTS 10

/* Most games have none, and a path may end in a backslash. */
typedef enum
{
  ESCAPES_NONE,
  ESCAPES_QUOTE, /* \" alone, as in Bloodlines and some Quake ports */
  ESCAPES_ALL,   /* also \\, \n and \t, as in Strata */
} Escapes;

typedef struct
{
  WgEntities *entities;
  const WgLocation *text;
  const char *start;
  const char *at;
  const char *end;
  Escapes escapes;
  int n_faults;
  gboolean ends_in_entity;
} Parser;

static gboolean
take (Parser *parser, const char *text)
{
  gsize length = strlen (text);
  gboolean found =
      (gsize) (parser->end - parser->at) >= length && memcmp (parser->at, text, length) == 0;

  parser->at += found ? length : 0;
  return found;
}

static void
skip_while_not (Parser *parser, const char *stops)
{
  while (parser->at < parser->end && strchr (stops, *parser->at) == NULL)
    parser->at++;
}

/* The next character that counts, or NUL at the end. As in the engines, every control character is
 * white space. */
static char
peek (Parser *parser)
{
  while (parser->at < parser->end)
    if ((guchar) *parser->at <= ' ')
      parser->at++;
    else if (take (parser, "//"))
      skip_while_not (parser, "\r\n");
    else
      return *parser->at;
  return '\0';
}

static gboolean
is_escape (const Parser *parser, const char *at, const char *end)
{
  return parser->escapes != ESCAPES_NONE && *at == '\\' && at + 1 < end &&
         strchr (parser->escapes == ESCAPES_ALL ? "\"\\nt" : "\"", at[1]) != NULL;
}

static void
undo_escapes (const Parser *parser, char *text)
{
  for (const char *in = text, *end = text + strlen (text); in <= end; in++)
    if (!is_escape (parser, in, end))
      *text++ = *in;
    else
      {
        in++;
        *text++ = *in == 'n' ? '\n' : *in == 't' ? '\t' : *in;
      }
}

static const char *
take_string (Parser *parser, const char **start)
{
  if (peek (parser) != '"')
    return NULL;

  const char *close = parser->at + 1;
  while (close < parser->end && *close != '"')
    close += is_escape (parser, close, parser->end) ? 2 : 1;
  if (close == parser->end)
    return NULL;
  *start = parser->at + 1;
  parser->at = close + 1;
  g_autofree char *text = wg_text_from_bytes ((const guint8 *) *start, close - *start);
  if (parser->escapes != ESCAPES_NONE)
    undo_escapes (parser, text);
  return g_string_chunk_insert (parser->entities->texts, text);
}

/* Returns what was expected instead of what it found, or NULL. The pairs before a fault are kept.
 */
static const char *
parse_entity (Parser *parser, WgEntity *entity)
{
  const char *open = parser->at, *expected = NULL;

  if (!take (parser, "{"))
    return _ ("an opening brace");
  entity->first_pair = parser->entities->pairs->len;
  while (expected == NULL && peek (parser) != '}' &&
         parser->entities->pairs->len < WG_MAX_ENTITY_PAIRS)
    {
      const char *key_start = open, *value_start = open;
      WgEntityPair pair = { take_string (parser, &key_start) };

      if (pair.key == NULL)
        expected = _ ("a key in straight double quotes, or a closing brace");
      else if ((pair.value = take_string (parser, &value_start)) == NULL)
        expected = _ ("a value in straight double quotes");
      else
        {
          pair.start = key_start - 1 - open;
          pair.value_start = value_start - open;
          pair.value_size = parser->at - 1 - value_start;
          g_array_append_val (parser->entities->pairs, pair);
        }
    }
  take (parser, "}");
  entity->n_pairs = parser->entities->pairs->len - entity->first_pair;
  entity->location =
      (WgLocation){ parser->text->source, parser->text->offset + (open - parser->start),
                    parser->at - open };
  wg_entities_add (parser->entities, entity);
  entity->index++;
  return expected;
}

static void
skip_header (Parser *parser)
{
  take (parser, "\xEF\xBB\xBF");
  peek (parser);
  if (parser->end - parser->at >= 8 && g_ascii_strncasecmp (parser->at, "ENTITIES", 8) == 0)
    skip_while_not (parser, "\r\n{");
}

static void
parse_all (Parser *parser, const char *part, const char *node, WgProblems *problems)
{
  WgEntity entity = { g_string_chunk_insert (parser->entities->texts, part) };

  skip_header (parser);
  while (peek (parser) != '\0' && parser->entities->list->len < WG_MAX_LISTED_ROWS &&
         parser->entities->pairs->len < WG_MAX_ENTITY_PAIRS)
    {
      gboolean is_entity = *parser->at == '{';
      const char *expected = parse_entity (parser, &entity);

      if (expected == NULL)
        continue;
      if (parser->n_faults++ < MAX_REPORTS)
        wg_problems_add (problems, WG_SEVERITY_PROBLEM, wg_source_get_path (parser->text->source),
                         node, parser->text->offset + (parser->at - parser->start),
                         /* Translators: such as "an opening brace". */
                         _ ("The entity text should have %s here. What follows is left out, up to "
                            "the next entity."),
                         expected);

      const char *fault = parser->at;
      skip_while_not (parser, "{");
      parser->ends_in_entity = is_entity && parser->at == parser->end && fault[-1] != '}' &&
                               memchr (fault, '}', parser->end - fault) == NULL;
    }
}

/* The games that have escapes share their version numbers with games that have none. So the text
 * is read each way, and the first with the fewest faults counts. */
static Escapes
choose_escapes (const Parser *parser)
{
  Escapes best = ESCAPES_NONE;
  int fewest =
      g_strstr_len (parser->start, parser->end - parser->start, "\\\"") != NULL ? G_MAXINT : 0;

  for (Escapes escapes = ESCAPES_NONE; fewest > 0 && escapes <= ESCAPES_ALL; escapes++)
    {
      g_autoptr (WgEntities) scratch = wg_entities_new ();
      Parser trial = { scratch, parser->text, parser->start, parser->start, parser->end, escapes };

      parse_all (&trial, "", NULL, NULL);
      if (trial.n_faults < fewest)
        best = escapes;
      fewest = MIN (fewest, trial.n_faults);
    }
  return best;
}

void
wg_entities_read (WgEntities *entities,
                  const char *part,
                  const WgLocation *text,
                  gboolean has_escapes,
                  const char *node,
                  WgProblems *problems)
{
  const char *path = wg_source_get_path (text->source);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = wg_location_read (
      &(WgLocation){ text->source, text->offset, MIN (text->size, WG_MAX_ENTITY_BYTES) }, &error);

  if (bytes == NULL)
    {
      wg_problems_add_error (problems, path, node, error);
      wg_entities_mark_incomplete (entities, part);
      return;
    }

  const char *start = g_bytes_get_data (bytes, NULL) ?: "";
  Parser parser = { entities, text, start, start,
                    start + strnlen (start, g_bytes_get_size (bytes)) };

  g_ptr_array_add (entities->sources, wg_source_ref (text->source));
  parser.escapes = has_escapes ? ESCAPES_ALL : choose_escapes (&parser);
  parse_all (&parser, part, node, problems);

  gboolean is_cut = parser.end - start == WG_MAX_ENTITY_BYTES || parser.at < parser.end;
  if (is_cut)
    wg_problems_add (problems, WG_SEVERITY_PROBLEM, path, node, text->offset + (parser.at - start),
                     _ ("The entities from here on are left out: the limits are %d entities, %d "
                        "keys and %ld MiB of text."),
                     WG_MAX_LISTED_ROWS, WG_MAX_ENTITY_PAIRS, WG_MAX_ENTITY_BYTES / WG_MIB);
  if (is_cut || parser.ends_in_entity || text->size == 0)
    wg_entities_mark_incomplete (entities, part);
}

static gboolean
is_utf16 (const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "\xFF\xFE") ||
         wg_file_head_starts_with (head, "\xFE\xFF") ||
         (head->size >= 4 && (head->bytes[0] == 0) != (head->bytes[1] == 0) &&
          (head->bytes[2] == 0) != (head->bytes[3] == 0));
}

void
wg_entities_read_file (WgEntities *entities,
                       const char *part,
                       WgSource *source,
                       WgProblems *problems)
{
  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (WgSource) converted = NULL;
  WgFileHead head;
  g_autoptr (GBytes) wide = whole.size <= WG_MAX_ENTITY_BYTES &&
                                    wg_file_head_read (&head, source, NULL) && is_utf16 (&head)
                                ? wg_location_read (&whole, NULL)
                                : NULL;

  if (whole.size == 0)
    wg_problems_add (problems, WG_SEVERITY_WARNING, wg_source_get_path (source), NULL, WG_NO_OFFSET,
                     _ ("The file is empty. Copy or download it again."));
  if (wide != NULL)
    {
      /* The partitions of retail maps end in a zero, which is no part of the text. */
      const guint8 *bytes = g_bytes_get_data (wide, NULL);
      gsize mark = head.bytes[0] >= 0xFE ? 2 : 0, size = mark;

      while (size + 2 <= whole.size && (bytes[size] != 0 || bytes[size + 1] != 0))
        size += 2;
      char *text = wg_text_from_utf16 (bytes + mark, size - mark,
                                       head.bytes[0] == 0xFE || head.bytes[0] == 0);
      g_autoptr (GBytes) narrow = g_bytes_new_take (text, strlen (text));
      converted = wg_source_new_for_bytes (wg_source_get_path (source), narrow, &whole);
      whole = wg_source_get_whole (converted);
    }
  wg_entities_read (entities, part, &whole, FALSE, NULL, problems);
}
