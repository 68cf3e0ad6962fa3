/* The entries of an archive as a tree of folders, searched in any letter case. Each entry gets a
 * path that is safe to join to a folder, and that is no other entry's in any letter case:
 *
 * - Both kinds of slash separate its parts, and empty parts and "." are dropped.
 * - ".." becomes "%2E%2E", and a slash that may not separate becomes "%2F".
 * - Folders that differ only in letter case are one, with one spelling.
 * - A name that is taken gets "%~2", "%~3" and so on before its extension.
 *
 * Any thread may use an index. */
#pragma once

#include <glib.h>

typedef struct _WgArchiveIndex WgArchiveIndex;

/* A file or a folder in the archive. */
typedef struct
{
  const char *path; /* Borrowed from the index. Only the first `length` bytes count. */
  gsize length;
  int entry; /* its place in the directory, or -1 for a folder */
} WgArchiveItem;

/* Takes ownership of `names`, which has the stored name of each entry. The strings must outlive the
 * index. */
WgArchiveIndex *wg_archive_index_new (const char **names, guint count, gboolean is_flat);
void wg_archive_index_free (WgArchiveIndex *index);

const char *wg_archive_index_get_path (WgArchiveIndex *index, guint entry);
/* The same, but with its folders in the letter case that the entry itself was stored with. */
const char *wg_archive_index_get_own_path (WgArchiveIndex *index, guint entry);
/* `path` has single forward slashes, and none at its ends. "" is the archive itself. Of entries
 * whose names differ only in letter case, the one that was stored exactly so wins. */
gboolean wg_archive_index_find (WgArchiveIndex *index, const char *path, WgArchiveItem *item);
/* Returns an array of the WgArchiveItem that lie directly in `folder`. */
GArray *wg_archive_index_list (WgArchiveIndex *index, const WgArchiveItem *folder);
/* Returns an array of guint: the entries at any depth below `folder`, in the directory's order. */
GArray *wg_archive_index_list_entries (WgArchiveIndex *index, const WgArchiveItem *folder);
