#include "files/wg-archive-index.h"

#include "base/wg-limits.h"

/* The paths are sorted, so a folder is a run of them and takes no memory of its own. Unlike a hash
 * table, this cannot be made slow by the choice of names. */
struct _WgArchiveIndex
{
  guint count;
  const char **paths; /* by entry */
  const char **own;   /* the same, before folders were unified and clashes separated */
  guint *order;       /* the entries, by path */
  GStringChunk *strings;
  GTree *renamed; /* from the path that such an entry would have had to its number plus one */
};

/* A slash comes before everything but the end, so that "a" is next to "a/b". */
static inline int
fold (char byte)
{
  guchar c = byte;

  return c == '\0' ? 0 : c == '/' ? 1 : (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) + 1;
}

static gsize
count_common (const char *a, const char *b)
{
  gsize length = 0;

  while (a[length] != '\0' && (a[length] == b[length] || fold (a[length]) == fold (b[length])))
    length++;
  return length;
}

static int
compare_paths (const char *a, const char *b)
{
  gsize common = count_common (a, b);

  return fold (a[common]) - fold (b[common]);
}

static int
compare_entries (const void *a, const void *b, void *paths)
{
  guint first = *(const guint *) a, second = *(const guint *) b;

  return compare_paths (((const char **) paths)[first], ((const char **) paths)[second])
             ?: (first > second) - (first < second);
}

static const char *
get_sorted (const WgArchiveIndex *index, guint place)
{
  return place < index->count ? index->paths[index->order[place]] : "";
}

static void
append_part (GString *path, const char *part, gsize length)
{
  if (length == 2 && memcmp (part, "..", 2) == 0)
    g_string_append (path, "%2E%2E");
  else if (memmem (part, length, "%~", 2) == NULL)
    g_string_append_len (path, part, length);
  else
    /* Only the names that were made distinct may contain this mark. */
    for (gsize i = 0; i < length; i++)
      g_string_append_len (path, part[i] == '%' ? "%25" : part + i, part[i] == '%' ? 3 : 1);
}

static void
clean_name (GString *path, const char *name, gboolean is_flat)
{
  guint depth = 0;

  g_string_truncate (path, 0);
  for (const char *part = name; *part != '\0';)
    {
      gsize length = strcspn (part, "/\\");

      if (length > 1 || (length == 1 && *part != '.'))
        {
          if (depth++ > 0)
            g_string_append (path, is_flat || depth > WG_MAX_FOLDER_DEPTH ? "%2F" : "/");
          append_part (path, part, length);
        }
      part += length + (part[length] != '\0');
    }
  if (path->len == 0)
    g_string_append (path, "%00");
}

/* Gives each path the spelling that its folders have in the path before it. */
static void
unify_folders (WgArchiveIndex *index)
{
  for (guint i = 1; i < index->count; i++)
    {
      const char *before = get_sorted (index, i - 1), *path = get_sorted (index, i);
      const char *slash = memrchr (path, '/', count_common (before, path));

      if (slash == NULL || memcmp (before, path, slash - path) == 0)
        continue;

      char *copy = g_string_chunk_insert (index->strings, path);
      index->paths[index->order[i]] = memcpy (copy, before, slash - path);
    }
}

static void
rename_entry (WgArchiveIndex *index, guint entry, guint number)
{
  const char *path = index->paths[entry], *name = strrchr (path, '/') ?: path;
  const char *dot = strrchr (name, '.') ?: strchr (name, '\0');
  g_autofree char *fresh = g_strdup_printf ("%.*s%%~%u%s", (int) (dot - path), path, number, dot);

  index->paths[entry] = g_string_chunk_insert (index->strings, fresh);
}

/* For the entries from `first` up to `end`, whose paths are equal but for letter case. */
static void
separate_run (WgArchiveIndex *index, guint first, guint end, gboolean is_folder)
{
  const char **own = index->own;
  guint keeper = is_folder ? end : first, number = 1;

  /* An entry must not keep a path that is exactly how another was stored. */
  for (guint i = end; !is_folder && i-- > first;)
    if (g_str_equal (own[index->order[i]], get_sorted (index, i)))
      keeper = i;
  for (guint i = first; i < end; i++)
    {
      guint entry = index->order[i];

      if (i == keeper)
        continue;
      if (!is_folder && !g_str_equal (own[entry], own[index->order[keeper]]) &&
          g_tree_lookup (index->renamed, own[entry]) == NULL)
        g_tree_insert (index->renamed, (gpointer) own[entry], GUINT_TO_POINTER (entry + 1));
      rename_entry (index, entry, ++number);
    }
}

/* Returns whether any path has changed. */
static gboolean
separate_clashes (WgArchiveIndex *index)
{
  gboolean has_renamed = FALSE;

  for (guint first = 0, end = 1; first < index->count; first = end++)
    {
      const char *path = get_sorted (index, first);

      while (compare_paths (path, get_sorted (index, end)) == 0)
        end++;

      const char *next = get_sorted (index, end);
      gsize common = count_common (path, next);
      gboolean is_folder = path[common] == '\0' && next[common] == '/';
      if (end - first > 1 || is_folder)
        {
          separate_run (index, first, end, is_folder);
          has_renamed = TRUE;
        }
    }
  return has_renamed;
}

WgArchiveIndex *
wg_archive_index_new (const char *const *names, guint count, gboolean is_flat)
{
  g_return_val_if_fail (names != NULL || count == 0, NULL);

  WgArchiveIndex *index = g_new (WgArchiveIndex, 1);
  g_autoptr (GString) path = g_string_new (NULL);

  *index = (WgArchiveIndex){ count,
                             g_new (const char *, count + 1),
                             NULL,
                             g_new (guint, count + 1),
                             g_string_chunk_new (4096),
                             g_tree_new ((GCompareFunc) strcmp) };
  for (guint i = 0; i < count; i++)
    {
      clean_name (path, names[i], is_flat);
      index->paths[i] = g_str_equal (path->str, names[i])
                            ? names[i]
                            : g_string_chunk_insert (index->strings, path->str);
      index->order[i] = i;
    }

  index->own = g_memdup2 (index->paths, count * sizeof (char *));
  qsort_r (index->order, count, sizeof (guint), compare_entries, index->paths);
  unify_folders (index);
  if (separate_clashes (index))
    qsort_r (index->order, count, sizeof (guint), compare_entries, index->paths);
  return index;
}

void
wg_archive_index_free (WgArchiveIndex *index)
{
  g_return_if_fail (index != NULL);

  g_tree_unref (index->renamed);
  g_string_chunk_free (index->strings);
  g_free (index->order);
  g_free (index->own);
  g_free (index->paths);
  g_free (index);
}

const char *
wg_archive_index_get_path (const WgArchiveIndex *index, guint entry)
{
  g_return_val_if_fail (index != NULL && entry < index->count, NULL);

  return index->paths[entry];
}

const char *
wg_archive_index_get_own_path (const WgArchiveIndex *index, guint entry)
{
  g_return_val_if_fail (index != NULL && entry < index->count, NULL);

  return compare_paths (index->own[entry], index->paths[entry]) == 0 ? index->own[entry]
                                                                     : index->paths[entry];
}

/* Returns 0 if `path` is the item or lies below it, and otherwise on which side of those it is. */
static int
compare_with_item (const char *path, const WgArchiveItem *item)
{
  for (gsize i = 0; i < item->length; i++)
    if (fold (path[i]) != fold (item->path[i]))
      return fold (path[i]) - fold (item->path[i]);
  return item->length > 0 && path[item->length] != '\0' && path[item->length] != '/';
}

/* Returns the first place whose path compares with the item as `least` or higher. */
static guint
search (const WgArchiveIndex *index, const WgArchiveItem *item, int least)
{
  guint low = 0, high = index->count;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (compare_with_item (get_sorted (index, middle), item) < least)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static WgArchiveItem
make_item (const WgArchiveIndex *index, guint place, gsize length)
{
  const char *path = get_sorted (index, place);

  return (WgArchiveItem){ path, length,
                          length > 0 && path[length] == '\0' ? (int) index->order[place] : -1 };
}

gboolean
wg_archive_index_find (const WgArchiveIndex *index, const char *path, WgArchiveItem *item)
{
  g_return_val_if_fail (index != NULL && path != NULL && item != NULL, FALSE);

  WgArchiveItem wanted = { path, strlen (path) };
  guint place = search (index, &wanted, 0);
  int renamed = GPOINTER_TO_INT (g_tree_lookup (index->renamed, path)) - 1;

  if (renamed >= 0)
    *item = (WgArchiveItem){ index->paths[renamed], strlen (index->paths[renamed]), renamed };
  else if (compare_with_item (get_sorted (index, place), &wanted) == 0)
    *item = make_item (index, place, wanted.length);
  else
    return FALSE;
  return TRUE;
}

GArray *
wg_archive_index_list (const WgArchiveIndex *index, const WgArchiveItem *folder)
{
  g_return_val_if_fail (index != NULL && folder != NULL && folder->entry < 0, NULL);

  GArray *items = g_array_new (FALSE, FALSE, sizeof (WgArchiveItem));
  gsize start = folder->length + (folder->length > 0);

  for (guint place = search (index, folder, 0), end = search (index, folder, 1); place < end;)
    {
      WgArchiveItem item =
          make_item (index, place, start + strcspn (get_sorted (index, place) + start, "/"));

      g_array_append_val (items, item);
      place = item.entry >= 0 ? place + 1 : search (index, &item, 1);
    }
  return items;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (int) *(const guint *) a - (int) *(const guint *) b;
}

GArray *
wg_archive_index_list_entries (const WgArchiveIndex *index, const WgArchiveItem *folder)
{
  g_return_val_if_fail (index != NULL && folder != NULL, NULL);

  GArray *entries = g_array_new (FALSE, FALSE, sizeof (guint));
  guint first = search (index, folder, 0);

  g_array_append_vals (entries, index->order + first, search (index, folder, 1) - first);
  g_array_sort (entries, compare_numbers);
  return entries;
}
