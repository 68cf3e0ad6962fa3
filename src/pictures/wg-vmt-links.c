#include "pictures/wg-vmt-links.h"

#include "base/wg-text.h"
#include "image/vtf/wg-vmt.h"

/* Each link is a search through a game. Real materials have a few. */
#define MOST_SEARCHES 100

/* Each shader has parameters of its own, but their names follow a custom. */
#define TEXTURE_KEYS "(texture|map|mask|^\\$detail|^\\$iris)\\d*$"
#define MATERIAL_KEYS "(material|overlay)$"
/* Numbers and vectors, a proxy's variables, and the pictures that the engine draws itself. */
#define NO_NAMES "^\\s*([-+.\\d\\s]*$|[\\[{$]|_rt_|env_cubemap\\s*$)"

typedef struct
{
  GArray *links;
  const WgSearchPath *search;
  guint n_searches;
} Finder;

static gboolean
matches (GRegex **regex, const char *pattern, const char *text)
{
  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL));
  return g_regex_match (*regex, text, 0, NULL);
}

static void
link_clear (gpointer data)
{
  WgVmtLink *link = data;

  g_free (link->wanted);
  g_free (link->path);
}

static void
add_link (Finder *finder, const WgKeyValue *pair, gboolean is_needed)
{
  static GRegex *texture_keys, *material_keys, *no_names;
  gboolean is_include = wg_text_case_equal (pair->key, "include");
  gboolean is_material = matches (&material_keys, MATERIAL_KEYS, pair->key);
  gboolean is_name = is_include || is_material || matches (&texture_keys, TEXTURE_KEYS, pair->key);

  if (matches (&no_names, NO_NAMES, pair->value) ||
      (!is_name && strpbrk (pair->value, "/\\") == NULL))
    return;

  char *path = is_include    ? wg_search_path_find (finder->search, pair->value)
               : is_material ? wg_vmt_find_material (finder->search, pair->value)
                             : wg_vmt_find_texture (finder->search, pair->value);
  finder->n_searches++;
  /* Under any other key, only the file itself proves that the value is a name. */
  if (path == NULL && !is_name)
    return;

  char *wanted = is_include ? g_strdup (pair->value)
                            : wg_vmt_dup_file_name (pair->value, is_material ? "vmt" : "vtf");
  g_array_append_vals (finder->links, &(WgVmtLink){ pair, wanted, path, is_needed }, 1);
}

/* The blocks inside a shader's are for old hardware, but for those of a patch. */
static void
add_block (Finder *finder, const WgKeyValue *block, gboolean is_needed)
{
  gboolean needs_blocks = block->key == NULL || wg_text_case_equal (block->key, "patch");

  for (guint i = 0; i < block->children->len && finder->n_searches < MOST_SEARCHES; i++)
    {
      const WgKeyValue *pair = block->children->pdata[i];

      if (pair->children != NULL)
        add_block (finder, pair, is_needed && pair->applies && needs_blocks);
      else
        add_link (finder, pair, is_needed && pair->applies && pair->key[0] != '%');
    }
}

GArray *
wg_vmt_links_find (const WgKeyValue *root, const WgSearchPath *search)
{
  g_return_val_if_fail (root != NULL && root->children != NULL && search != NULL, NULL);

  Finder finder = { g_array_new (FALSE, FALSE, sizeof (WgVmtLink)), search };

  g_array_set_clear_func (finder.links, link_clear);
  add_block (&finder, root, TRUE);
  return finder.links;
}
