#include "bsp/entities/wg-entities.h"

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

WgEntities *
wg_entities_new (void)
{
  WgEntities *entities = g_atomic_rc_box_new0 (WgEntities);

  entities->list = g_array_new (FALSE, FALSE, sizeof (WgEntity));
  entities->pairs = g_array_new (FALSE, FALSE, sizeof (WgEntityPair));
  entities->texts = g_string_chunk_new (4096);
  entities->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_source_unref);
  entities->incomplete = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return entities;
}

WgEntities *
wg_entities_ref (WgEntities *entities)
{
  g_return_val_if_fail (entities != NULL, NULL);

  return g_atomic_rc_box_acquire (entities);
}

static void
entities_clear (gpointer data)
{
  WgEntities *entities = data;

  g_array_unref (entities->list);
  g_array_unref (entities->pairs);
  g_string_chunk_free (entities->texts);
  g_ptr_array_unref (entities->sources);
  g_hash_table_unref (entities->incomplete);
}

void
wg_entities_unref (WgEntities *entities)
{
  g_return_if_fail (entities != NULL);

  g_atomic_rc_box_release_full (entities, entities_clear);
}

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
  g_array_append_val (parser->entities->list, *entity);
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

void
wg_entities_mark_incomplete (WgEntities *entities, const char *part)
{
  g_return_if_fail (entities != NULL && part != NULL);

  g_hash_table_add (entities->incomplete, g_strdup (part));
}

gboolean
wg_entities_is_incomplete (const WgEntities *entities, const char *part)
{
  g_return_val_if_fail (entities != NULL && part != NULL, FALSE);

  return g_hash_table_contains (entities->incomplete, part) ||
         (entities->parts_unknown && !g_str_equal (part, WG_ENTITIES_OF_LUMP));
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

const WgEntity *
wg_entities_get (const WgEntities *entities, guint index)
{
  g_return_val_if_fail (entities != NULL, NULL);

  return &g_array_index (entities->list, WgEntity, index);
}

const WgEntityPair *
wg_entity_get_pair (const WgEntities *entities, const WgEntity *entity, guint index)
{
  g_return_val_if_fail (entities != NULL, NULL);

  return &g_array_index (entities->pairs, WgEntityPair, entity->first_pair + index);
}

static const WgEntityPair *
find_pair (const WgEntities *entities, const WgEntity *entity, const char *key)
{
  for (guint i = 0; i < entity->n_pairs; i++)
    if (wg_text_equal_blind (wg_entity_get_pair (entities, entity, i)->key, key))
      return wg_entity_get_pair (entities, entity, i);
  return NULL;
}

const char *
wg_entity_lookup (const WgEntities *entities, const WgEntity *entity, const char *key)
{
  const WgEntityPair *pair = find_pair (entities, entity, key);

  return pair != NULL ? pair->value : NULL;
}

gboolean
wg_entity_get_numbers (
    const WgEntities *entities, const WgEntity *entity, const char *key, float *numbers, int count)
{
  const char *at = wg_entity_lookup (entities, entity, key);

  for (int i = 0; at != NULL && i < count; i++)
    {
      char *end;

      numbers[i] = g_ascii_strtod (at, &end);
      at = end != at ? end : NULL;
    }
  return at != NULL && at[strspn (at, " \t\r\n")] == '\0';
}

static void
describe_entity (gpointer owner, gint64 row, WgField *group)
{
  const WgEntity *entity = wg_entities_get (owner, row);

  wg_field_set_note (group, "%s", wg_entity_lookup (owner, entity, "classname") ?: "");
  for (guint i = 0; i < MIN (entity->n_pairs, WG_MAX_LUMP_FIELDS); i++)
    {
      const WgEntityPair *pair = wg_entity_get_pair (owner, entity, i);
      g_autofree char *name = wg_text_make_visible (pair->key);
      WgLocation bytes = { entity->location.source, entity->location.offset + pair->start,
                           pair->value_start + pair->value_size + 1 - pair->start };

      wg_field_set_text (wg_field_add (group, name, "text", &bytes), "%s", pair->value);
    }
}

WgTable *
wg_entities_tabulate (WgEntities *entities)
{
  static const char *const keys[] = { "classname", "targetname", "origin" };
  WgTable *table =
      wg_table_new_list ("s:part q:index s:classname s:targetname s:origin s:other_keys");

  table->describe = describe_entity;
  table->owner = wg_entities_ref (entities);
  table->free_owner = (GDestroyNotify) wg_entities_unref;
  for (guint row = 0; row < entities->list->len; row++)
    {
      const WgEntity *entity = wg_entities_get (entities, row);
      const WgEntityPair *shown[G_N_ELEMENTS (keys)];
      g_autoptr (GString) others = g_string_new (NULL);

      wg_table_add_row (table, &entity->location);
      wg_table_add_text (table, entity->part, NULL);
      wg_table_add_number (table, entity->index, NULL);
      for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
        if ((shown[i] = find_pair (entities, entity, keys[i])) == NULL)
          wg_table_add_text (table, NULL, NULL);
        else
          wg_table_add_text (table, shown[i]->value,
                             &(WgLocation){ entity->location.source,
                                            entity->location.offset + shown[i]->value_start,
                                            shown[i]->value_size });
      for (guint i = 0; i < entity->n_pairs; i++)
        {
          const WgEntityPair *pair = wg_entity_get_pair (entities, entity, i);

          if (pair != shown[0] && pair != shown[1] && pair != shown[2])
            g_string_append_printf (others, "%s%s=\"%s\"", others->len > 0 ? " " : "", pair->key,
                                    pair->value);
        }
      wg_table_add_text (table, others->str, NULL);
    }
  return table;
}
