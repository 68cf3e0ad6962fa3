#include "core/wg-search.h"

typedef struct
{
  GStrv words;
  WgNodeFlags flags;
  guint limit;
  GCancellable *cancellable;
  GPtrArray *found;
} Search;

gboolean
wg_search_text_contains (const char *text, const char *folded_word)
{
  if (g_str_is_ascii (text))
    return strcasestr (text, folded_word) != NULL;

  g_autofree char *folded = g_utf8_casefold (text, -1);
  return strstr (folded, folded_word) != NULL;
}

static gboolean
matches (const Search *search, const WgNodeInfo *info)
{
  for (guint i = 0; search->words[i] != NULL; i++)
    if (!wg_search_text_contains (info->name, search->words[i]) &&
        !wg_search_text_contains (info->kind, search->words[i]))
      return FALSE;
  return search->flags == 0 || (info->flags & search->flags);
}

static gboolean
may_contain (const Search *search, WgNode *node)
{
  for (guint i = 0; WG_NODE_GET_CLASS (node)->may_contain != NULL && search->words[i] != NULL; i++)
    if (!WG_NODE_GET_CLASS (node)->may_contain (node, search->words[i]))
      return FALSE;
  return wg_node_has_flag (node, WG_NODE_HAS_CHILDREN);
}

static void
visit_all (Search *search, GPtrArray *nodes)
{
  for (guint i = 0; i < nodes->len && search->found->len < search->limit &&
                    !g_cancellable_is_cancelled (search->cancellable);
       i++)
    {
      WgNode *node = nodes->pdata[i];

      if (matches (search, wg_node_get_info (node)))
        g_ptr_array_add (search->found, g_object_ref (node));
      if (may_contain (search, node))
        {
          g_autoptr (GPtrArray) children = wg_node_load_children (node);
          visit_all (search, children);
        }
    }
}

GPtrArray *
wg_search_run (
    GPtrArray *roots, const char *query, WgNodeFlags flags, guint limit, GCancellable *cancellable)
{
  g_autofree char *folded = g_utf8_casefold (query, -1);
  g_auto (GStrv) words = g_strsplit_set (folded, " \t:", -1);
  Search search = { words, flags, limit, cancellable,
                    g_ptr_array_new_with_free_func (g_object_unref) };

  visit_all (&search, roots);
  return search.found;
}
