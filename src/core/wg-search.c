#include "core/wg-search.h"

#include "base/wg-text.h"

#include <inttypes.h>

#define ADDRESS_KEY "search-address"

struct _WgSearch
{
  const char *query;
  GStrv words;
  WgNodeFlags flags;
  guint limit;
  GCancellable *cancellable;
  GPtrArray *found;       /* pictures, and in the end everything */
  GPtrArray *others;      /* the other nodes, while the tree is being walked */
  GPtrArray *searchables; /* the nodes to look inside, once all nodes have been found */
  GHashTable *added;      /* the file and offset of each thing from inside one */
};

G_DEFINE_INTERFACE (WgSearchable, wg_searchable, WG_TYPE_NODE)

static void
wg_searchable_default_init (WgSearchableInterface *interface)
{
}

gboolean
wg_search_text_contains (const char *text, const char *folded_word)
{
  if (g_str_is_ascii (text))
    return strcasestr (text, folded_word) != NULL;

  g_autofree char *folded = g_utf8_casefold (text, -1);
  return strstr (folded, folded_word) != NULL;
}

const char *
wg_search_get_query (const WgSearch *search)
{
  g_return_val_if_fail (search != NULL, NULL);

  return search->query;
}

gboolean
wg_search_matches (const WgSearch *search, const char *const *texts, gsize n_texts)
{
  for (char **word = search->words; *word != NULL; word++)
    {
      gsize i = 0;

      while (i < n_texts && (texts[i] == NULL || !wg_search_text_contains (texts[i], *word)))
        i++;
      if (i == n_texts)
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_over (const WgSearch *search)
{
  return search->found->len >= search->limit || g_cancellable_is_cancelled (search->cancellable);
}

void
wg_search_add (WgSearch *search,
               const WgNodeInfo *info,
               const WgLocation *bytes,
               WgAddress *address)
{
  g_return_if_fail (search != NULL && info != NULL && bytes != NULL && address != NULL);

  g_autoptr (WgAddress) owned = address;
  if (is_over (search) ||
      !g_hash_table_add (search->added,
                         g_strdup_printf ("%" PRIu64 " %s %s", bytes->offset, info->name,
                                          wg_source_get_path (bytes->source))))
    return;

  g_autofree char *name = wg_text_make_visible (info->name),
                  *kind = wg_text_make_visible (info->kind);
  GObject *result = wg_node_new (
      WG_TYPE_NODE, &(WgNodeInfo){ name, kind, info->icon, address->file, .size = -1 });
  g_object_set_data_full (result, ADDRESS_KEY, g_steal_pointer (&owned),
                          (GDestroyNotify) wg_address_free);
  g_ptr_array_add (search->found, result);
}

static gboolean
matches (const WgSearch *search, const WgNodeInfo *info)
{
  return (search->flags == 0 || (info->flags & search->flags)) &&
         wg_search_matches (search, (const char *[]){ info->name, info->kind }, 2);
}

static gboolean
may_contain (const WgSearch *search, WgNode *node)
{
  for (guint i = 0; WG_NODE_GET_CLASS (node)->may_contain != NULL && search->words[i] != NULL; i++)
    if (!WG_NODE_GET_CLASS (node)->may_contain (node, search->words[i]))
      return FALSE;
  return wg_node_has_flag (node, WG_NODE_HAS_CHILDREN);
}

static void
visit_all (WgSearch *search, GPtrArray *nodes)
{
  for (guint i = 0; i < nodes->len && !is_over (search); i++)
    {
      WgNode *node = nodes->pdata[i];
      GPtrArray *list = wg_node_has_flag (node, WG_NODE_TEXTURE) ? search->found : search->others;

      if (list->len < search->limit && matches (search, wg_node_get_info (node)))
        g_ptr_array_add (list, g_object_ref (node));
      if (search->flags == 0 && WG_IS_SEARCHABLE (node))
        g_ptr_array_add (search->searchables, g_object_ref (node));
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
  g_return_val_if_fail (roots != NULL && query != NULL, NULL);

  g_autofree char *folded = g_utf8_casefold (query, -1);
  g_auto (GStrv) words = g_strsplit_set (folded, " \t:", -1);
  g_autoptr (GPtrArray) searchables = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) added = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) others = g_ptr_array_new_with_free_func (g_object_unref);
  WgSearch search = { query,  words,       flags,
                      limit,  cancellable, g_ptr_array_new_with_free_func (g_object_unref),
                      others, searchables, added };

  visit_all (&search, roots);
  for (guint i = 0; i < others->len && !is_over (&search); i++)
    g_ptr_array_add (search.found, g_object_ref (others->pdata[i]));
  for (guint i = 0; i < searchables->len && !is_over (&search); i++)
    WG_SEARCHABLE_GET_IFACE (searchables->pdata[i])->search (searchables->pdata[i], &search);
  return search.found;
}

const WgAddress *
wg_search_result_get_address (WgNode *result)
{
  g_return_val_if_fail (WG_IS_NODE (result), NULL);

  return g_object_get_data (G_OBJECT (result), ADDRESS_KEY);
}
