#include "bsp/world/materials/wg-shader-script.h"

#include "base/wg-path.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

/* No directive that is read has more words, and no engine takes more stages. */
#define MOST_WORDS 3
#define MOST_STAGES 16

typedef struct
{
  const char *start;
  gsize length;
} Word;

/* A brace, or else the first words of a directive. */
typedef struct
{
  char brace;
  Word words[MOST_WORDS];
  guint line;
} Statement;

typedef struct
{
  const char *at;
  guint line;
} Scanner;

/* Returns FALSE if it has passed the end of a line. */
static gboolean
skip_space (Scanner *scanner)
{
  guint line = scanner->line;
  const char *at = scanner->at;

  for (const char *end; *at != '\0'; at = end)
    {
      if (at[0] == '/' && at[1] == '/')
        end = at + strcspn (at, "\n");
      else if (at[0] == '/' && at[1] == '*')
        end = (end = strstr (at + 2, "*/")) != NULL ? end + 2 : at + strlen (at);
      else if ((guchar) *at <= ' ')
        end = at + 1;
      else
        break;
      for (; at < end; at++)
        scanner->line += *at == '\n';
    }
  scanner->at = at;
  return scanner->line == line;
}

/* A brace inside a name belongs to it, as in "textures/old/{fence". */
static gboolean
ends_word (const char *at)
{
  return (guchar) at[0] <= ' ' || (at[0] == '/' && (at[1] == '/' || at[1] == '*')) ||
         (strchr ("{}", at[0]) != NULL && ((guchar) at[1] <= ' ' || strchr ("{}", at[1]) != NULL));
}

static Word
read_word (Scanner *scanner)
{
  gboolean is_quoted = *scanner->at == '"';
  Word word = { scanner->at + is_quoted, is_quoted ? strcspn (scanner->at + 1, "\"\n") : 1 };

  while (!is_quoted && !ends_word (word.start + word.length))
    word.length++;
  scanner->at = word.start + word.length + (is_quoted && word.start[word.length] == '"');
  return word;
}

static gboolean
read_statement (Scanner *scanner, Statement *statement)
{
  skip_space (scanner);
  *statement = (Statement){ .line = scanner->line };
  if (*scanner->at == '\0')
    return FALSE;
  if (strchr ("{}", *scanner->at) != NULL)
    {
      statement->brace = *scanner->at++;
      return TRUE;
    }
  for (int i = 0; i == 0 || (skip_space (scanner) && strchr ("{}", *scanner->at) == NULL);
       i = MIN (i + 1, MOST_WORDS))
    {
      Word word = read_word (scanner);

      if (i < MOST_WORDS)
        statement->words[i] = word;
    }
  return TRUE;
}

static gboolean
is (const Statement *statement, int index, const char *text)
{
  const Word *word = &statement->words[index];

  return word->length == strlen (text) &&
         g_ascii_strncasecmp (word->start, text, word->length) == 0;
}

typedef struct
{
  Word image;
  gboolean reflects;
  gboolean is_masked;
  WgMapBlend blend;
} Stage;

typedef struct
{
  Stage stages[MOST_STAGES];
  guint n_stages;
  Word editor_image;
  gboolean is_sky;
  gboolean is_two_sided;
} Body;

static void
read_stage_directive (Stage *stage, const Statement *line)
{
  if (is (line, 0, "map") || is (line, 0, "clampmap"))
    stage->image = line->words[1];
  else if (is (line, 0, "animmap"))
    stage->image = line->words[2];
  else if (is (line, 0, "tcgen") || is (line, 0, "texgen"))
    stage->reflects = is (line, 1, "environment");
  else if (is (line, 0, "alphafunc"))
    stage->is_masked = TRUE;
  else if (is (line, 0, "blendfunc"))
    stage->blend = is (line, 1, "gl_one") && is (line, 2, "gl_zero") ? WG_MAP_BLEND_OPAQUE
                   : is (line, 1, "add") || (is (line, 1, "gl_one") && is (line, 2, "gl_one"))
                       ? WG_MAP_BLEND_ADD
                       : WG_MAP_BLEND_ALPHA;
}

static void
read_directive (Body *body, const Statement *line)
{
  if (is (line, 0, "skyparms"))
    body->is_sky = TRUE;
  else if (is (line, 0, "qer_editorimage"))
    body->editor_image = line->words[1];
  else if (is (line, 0, "cull"))
    body->is_two_sided =
        is (line, 1, "none") || is (line, 1, "disable") || is (line, 1, "twosided");
}

/* Reads from after a shader's opening brace. Returns whether its braces are as they should be. */
static gboolean
read_body (Scanner *scanner, Body *body)
{
  gboolean is_sound = TRUE;
  guint depth = 1;

  for (Statement line; depth > 0 && read_statement (scanner, &line);)
    if (line.brace == '{')
      {
        is_sound &= depth < 2;
        body->n_stages += depth++ == 1;
      }
    else if (line.brace == '}')
      depth--;
    else if (depth == 1)
      read_directive (body, &line);
    else if (depth == 2 && body->n_stages <= MOST_STAGES)
      read_stage_directive (&body->stages[body->n_stages - 1], &line);
  return is_sound && depth == 0;
}

/* A name that starts with $ or * stands for a picture that the game makes, such as the lightmap. */
static void
add_image (WgShader *shader, Word name)
{
  if (name.length > 0 && strchr ("$*", *name.start) == NULL)
    g_ptr_array_add (shader->images, g_strndup (name.start, name.length));
}

static WgShader *
shader_new (const Body *body, const char *path, guint line)
{
  WgShader *shader = g_new (WgShader, 1);

  *shader = (WgShader){ g_strdup (path), line,
                        body->is_sky                ? WG_MAP_BLEND_SKY
                        : body->n_stages == 0       ? WG_MAP_BLEND_NONE
                        : body->stages[0].is_masked ? WG_MAP_BLEND_MASK
                                                    : body->stages[0].blend,
                        body->is_two_sided, g_ptr_array_new_with_free_func (g_free) };
  for (int reflects = FALSE; reflects <= TRUE; reflects++)
    for (guint i = 0; i < MIN (body->n_stages, MOST_STAGES); i++)
      if (body->stages[i].reflects == reflects)
        add_image (shader, body->stages[i].image);
  add_image (shader, body->editor_image);
  return shader;
}

static void
shader_free (gpointer data)
{
  WgShader *shader = data;

  if (shader == NULL)
    return;
  g_ptr_array_unref (shader->images);
  g_free (shader->path);
  g_free (shader);
}

void
wg_shader_script_read (GHashTable *table, const char *text, const char *path, WgProblems *warnings)
{
  g_return_if_fail (table != NULL && text != NULL && path != NULL);

  Scanner scanner = { text, 1 };

  for (Statement heading = { 0 }, next; read_statement (&scanner, &next); heading = next)
    {
      if (next.brace != '{')
        continue;

      Body body = { 0 };
      gboolean is_sound = read_body (&scanner, &body);
      g_autofree char *name = g_strndup (heading.words[0].start ?: "", heading.words[0].length),
                      *stem = wg_shader_dup_stem (name);
      gpointer defined;

      if (!g_hash_table_lookup_extended (table, stem, NULL, &defined) || defined != NULL)
        continue;
      g_hash_table_insert (table, g_strdup (stem), shader_new (&body, path, heading.line));
      if (!is_sound)
        wg_problems_add (warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
                         _ ("Line %u: the shader “%s” lacks a closing brace, so those after it are "
                            "not read. Add the brace."),
                         heading.line, stem);
    }
}

char *
wg_shader_dup_stem (const char *name)
{
  g_return_val_if_fail (name != NULL, NULL);

  char *stem = g_strdelimit (g_strdup (name), "\\", '/');

  if (wg_path_has_extension (stem, "tga|jpg|jpeg|png|dds|pcx|bmp"))
    *strrchr (stem, '.') = '\0';
  return stem;
}

GHashTable *
wg_shader_table_new (void)
{
  return g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, shader_free);
}

void
wg_shader_table_want (GHashTable *table, const char *name)
{
  g_return_if_fail (table != NULL && name != NULL);

  g_hash_table_insert (table, wg_shader_dup_stem (name), NULL);
}

const WgShader *
wg_shader_table_get (GHashTable *table, const char *name)
{
  g_return_val_if_fail (table != NULL && name != NULL, NULL);

  g_autofree char *stem = wg_shader_dup_stem (name);

  return g_hash_table_lookup (table, stem);
}
