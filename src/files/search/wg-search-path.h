/* The folders and archives in which a game looks for a relative name, in order. The first that has
 * the name wins. wg-search-order.h makes the one for a game.
 *
 * A search path is counted, and never changes once it is shared. Searching may block, and any
 * thread may do it. Results belong to the caller. */
#pragma once

#include <glib.h>

typedef struct _WgSearchPath WgSearchPath;

WgSearchPath *wg_search_path_new (void);
WgSearchPath *wg_search_path_ref (WgSearchPath *search);
void wg_search_path_unref (WgSearchPath *search);

/* For makers: appends a folder or an archive, unless it is NULL, there already, or past the limit.
 */
void wg_search_path_add (WgSearchPath *search, const char *place);
/* For makers: appends the files in `folder` whose names match `pattern`, a regular expression that
 * is applied in any letter case. They are in the order of their names, or else the reverse. */
void wg_search_path_add_matching (WgSearchPath *search,
                                  const char *folder,
                                  const char *pattern,
                                  gboolean last_first);
/* For makers: notes a place that the game names but that is not there, so that it can be told. */
void wg_search_path_add_missing (WgSearchPath *search, const char *name);

/* Both lists are borrowed, and end with NULL. */
const char *const *wg_search_path_get_places (const WgSearchPath *search);
const char *const *wg_search_path_get_missing (const WgSearchPath *search);

/* Returns the path of the file called `name`, or NULL. The name may have either kind of slash and
 * any letter case, and cannot climb out of a place. */
char *wg_search_path_find (const WgSearchPath *search, const char *name);
/* Tries `stem` with each of `extensions`, which are separated by '|', in turn. */
char *wg_search_path_find_any (const WgSearchPath *search,
                               const char *stem,
                               const char *extensions);
/* Returns the paths of the files directly in `folder` that have one of `extensions`, in the order
 * of their names. Of several with one name, only the one that wins is listed. */
GPtrArray *wg_search_path_list (const WgSearchPath *search,
                                const char *folder,
                                const char *extensions);

/* Returns a sentence that says where it looks, and which places are missing. */
char *wg_search_path_describe (const WgSearchPath *search);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSearchPath, wg_search_path_unref)
