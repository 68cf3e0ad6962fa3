/* Finding nodes by name and class. It reads every file below the roots, so it is for a worker. */
#pragma once

#include "core/wg-node.h"

/* The first `limit` nodes, in tree order, that have each word of `query` in their name or their
 * kind, and one of `flags` unless that is 0.
 */
GPtrArray *wg_search_run (
    GPtrArray *roots, const char *query, WgNodeFlags flags, guint limit, GCancellable *cancellable);
/* `folded_word` has been through g_utf8_casefold (). */
gboolean wg_search_text_contains (const char *text, const char *folded_word);
