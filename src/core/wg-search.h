/* Finding nodes by name and class, and things inside them that are no nodes, such as the entities
 * of a map. It reads every file below the roots, so it is for a worker. */
#pragma once

#include "core/wg-node.h"

/* Returns a new array of the first `limit` results. A node matches if each word of `query` is
 * somewhere in its name or its kind, and it has one of `flags` unless that is 0. Pictures come
 * first and then the other nodes, each in tree order. Without flags, the things inside nodes
 * follow, each as a node that is in no tree. */
GPtrArray *wg_search_run (
    GPtrArray *roots, const char *query, WgNodeFlags flags, guint limit, GCancellable *cancellable);
/* Returns where such a thing is, borrowed, or NULL for a result that is a node of the tree. */
const WgAddress *wg_search_result_get_address (WgNode *result);
/* `folded_word` has been through g_utf8_casefold (). */
gboolean wg_search_text_contains (const char *text, const char *folded_word);

/* A search under way, as a node that has things inside it sees it. */
typedef struct _WgSearch WgSearch;

#define WG_TYPE_SEARCHABLE (wg_searchable_get_type ())
G_DECLARE_INTERFACE (WgSearchable, wg_searchable, WG, SEARCHABLE, WgNode)

struct _WgSearchableInterface
{
  GTypeInterface parent_interface;

  /* Calls wg_search_add () for each thing in the node that matches. */
  void (*search) (WgNode *node, WgSearch *search);
};

/* Returns the query as it was typed, borrowed. */
const char *wg_search_get_query (const WgSearch *search);
/* Returns whether each word of the query is in one of `texts`, any of which may be NULL. */
gboolean wg_search_matches (const WgSearch *search, const char *const *texts, gsize n_texts);
/* Takes ownership of `address`, and copies the name, kind and icon of `info`. A thing whose `bytes`
 * have been added before is left out. */
void wg_search_add (WgSearch *search,
                    const WgNodeInfo *info,
                    const WgLocation *bytes,
                    WgAddress *address);
