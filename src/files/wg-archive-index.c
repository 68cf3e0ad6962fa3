#include "files/wg-archive-index.h"

#include "base/wg-limits.h"

#define N_SECTIONS 251

/* The entries whose paths start alike. Their paths are sorted, so a folder is a run of them and
 * takes no memory of its own. Unlike a hash table, this cannot be made slow by the choice of names.
 */
typedef struct
{
  guint count;
  guint *order;       /* its entries, by path once it is sorted */
  const char **paths; /* These two are the index's, by entry. */
  const char **own;
  GStringChunk *strings;
  GTree *renamed; /* from the path that such an entry would have had to its number plus one */
  gsize is_sorted;
} Section;

/* A section is sorted when it is first needed, so opening a map costs little for the thousands of
 * materials and models in the folders beside it. */
struct _WgArchiveIndex
{
  guint count;
  gboolean is_flat;
  const char **paths;
  const char **own; /* the paths before folders were unified and clashes separated */
  guint *order;
  guint8 *homes; /* the section of each entry */
  Section sections[N_SECTIONS];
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
get_sorted (const Section *section, guint place)
{
  return place < section->count ? section->paths[section->order[place]] : "";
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
unify_folders (Section *section)
{
  for (guint i = 1; i < section->count; i++)
    {
      const char *before = get_sorted (section, i - 1), *path = get_sorted (section, i);
      const char *slash = memrchr (path, '/', count_common (before, path));

      if (slash == NULL || memcmp (before, path, slash - path) == 0)
        continue;

      char *copy = g_string_chunk_insert (section->strings, path);
      section->paths[section->order[i]] = memcpy (copy, before, slash - path);
    }
}

static void
rename_entry (Section *section, guint entry, guint number)
{
  const char *path = section->paths[entry], *name = strrchr (path, '/') ?: path;
  const char *dot = strrchr (name, '.') ?: strchr (name, '\0');
  g_autofree char *fresh = g_strdup_printf ("%.*s%%~%u%s", (int) (dot - path), path, number, dot);

  section->paths[entry] = g_string_chunk_insert (section->strings, fresh);
}

/* For the entries from `first` up to `end`, whose paths are equal but for letter case. */
static void
separate_run (Section *section, guint first, guint end, gboolean is_folder)
{
  const char **own = section->own;
  guint keeper = is_folder ? end : first, number = 1;

  /* An entry must not keep a path that is exactly how another was stored. */
  for (guint i = end; !is_folder && i-- > first;)
    if (g_str_equal (own[section->order[i]], get_sorted (section, i)))
      keeper = i;
  for (guint i = first; i < end; i++)
    {
      guint entry = section->order[i];

      if (i == keeper)
        continue;
      if (!is_folder && !g_str_equal (own[entry], own[section->order[keeper]]) &&
          g_tree_lookup (section->renamed, own[entry]) == NULL)
        g_tree_insert (section->renamed, (gpointer) own[entry], GUINT_TO_POINTER (entry + 1));
      rename_entry (section, entry, ++number);
    }
}

/* Returns whether any path has changed. */
static gboolean
separate_clashes (Section *section)
{
  gboolean has_renamed = FALSE;

  for (guint first = 0, end = 1; first < section->count; first = end++)
    {
      const char *path = get_sorted (section, first);

      while (compare_paths (path, get_sorted (section, end)) == 0)
        end++;

      const char *next = get_sorted (section, end);
      gsize common = count_common (path, next);
      gboolean is_folder = path[common] == '\0' && next[common] == '/';
      if (end - first > 1 || is_folder)
        {
          separate_run (section, first, end, is_folder);
          has_renamed = TRUE;
        }
    }
  return has_renamed;
}

/* A name has the same section as the path that is made of it, since only its start counts. */
static guint
choose_section (const char *name)
{
  guint hash = 0;

  while (*name == '/' || *name == '\\' || (*name == '.' && (name[1] == '/' || name[1] == '\\')))
    name++;
  for (; *name != '\0' && *name != '/' && *name != '\\' && *name != '.' && *name != '%'; name++)
    hash = hash * 33 + fold (*name);
  return hash % N_SECTIONS;
}

static void
sort_section (Section *section, gboolean is_flat)
{
  g_autoptr (GString) path = g_string_new (NULL);

  section->strings = g_string_chunk_new (256);
  section->renamed = g_tree_new ((GCompareFunc) strcmp);
  for (guint *entry = section->order; entry < section->order + section->count; entry++)
    {
      clean_name (path, section->own[*entry], is_flat);
      if (!g_str_equal (path->str, section->own[*entry]))
        section->own[*entry] = g_string_chunk_insert (section->strings, path->str);
      section->paths[*entry] = section->own[*entry];
    }
  qsort_r (section->order, section->count, sizeof (guint), compare_entries, section->paths);
  unify_folders (section);
  if (separate_clashes (section))
    qsort_r (section->order, section->count, sizeof (guint), compare_entries, section->paths);
}

static const Section *
get_section (WgArchiveIndex *index, guint number)
{
  Section *section = &index->sections[number];

  if (section->count > 0 && g_once_init_enter (&section->is_sorted))
    {
      sort_section (section, index->is_flat);
      g_once_init_leave (&section->is_sorted, TRUE);
    }
  return section;
}

WgArchiveIndex *
wg_archive_index_new (const char **names, guint count, gboolean is_flat)
{
  g_return_val_if_fail (names != NULL || count == 0, NULL);

  WgArchiveIndex *index = g_new (WgArchiveIndex, 1);
  guint sizes[N_SECTIONS] = { 0 };

  *index = (WgArchiveIndex){ count,
                             is_flat,
                             g_new (const char *, count),
                             names,
                             g_new (guint, count + 1),
                             g_new (guint8, count) };
  for (guint i = 0; i < count; i++)
    sizes[index->homes[i] = choose_section (names[i])]++;
  for (guint i = 0, start = 0; i < N_SECTIONS; start += sizes[i++])
    index->sections[i] = (Section){ 0, index->order + start, index->paths, index->own };
  for (guint i = 0; i < count; i++)
    {
      Section *section = &index->sections[index->homes[i]];

      section->order[section->count++] = i;
    }
  return index;
}

void
wg_archive_index_free (WgArchiveIndex *index)
{
  g_return_if_fail (index != NULL);

  for (Section *section = index->sections; section < index->sections + N_SECTIONS; section++)
    {
      g_clear_pointer (&section->renamed, g_tree_unref);
      g_clear_pointer (&section->strings, g_string_chunk_free);
    }
  g_free (index->homes);
  g_free (index->order);
  g_free (index->own);
  g_free (index->paths);
  g_free (index);
}

const char *
wg_archive_index_get_path (WgArchiveIndex *index, guint entry)
{
  g_return_val_if_fail (index != NULL && entry < index->count, NULL);

  return get_section (index, index->homes[entry])->paths[entry];
}

const char *
wg_archive_index_get_own_path (WgArchiveIndex *index, guint entry)
{
  g_return_val_if_fail (index != NULL && entry < index->count, NULL);

  const char *path = wg_archive_index_get_path (index, entry);

  return compare_paths (index->own[entry], path) == 0 ? index->own[entry] : path;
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
search (const Section *section, const WgArchiveItem *item, int least)
{
  guint low = 0, high = section->count;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (compare_with_item (get_sorted (section, middle), item) < least)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static WgArchiveItem
make_item (const Section *section, guint place, gsize length)
{
  const char *path = get_sorted (section, place);

  return (WgArchiveItem){ path, length,
                          length > 0 && path[length] == '\0' ? (int) section->order[place] : -1 };
}

gboolean
wg_archive_index_find (WgArchiveIndex *index, const char *path, WgArchiveItem *item)
{
  g_return_val_if_fail (index != NULL && path != NULL && item != NULL, FALSE);

  const Section *section = get_section (index, choose_section (path));
  WgArchiveItem wanted = { path, strlen (path) };
  guint place = search (section, &wanted, 0);
  int renamed =
      section->count > 0 ? GPOINTER_TO_INT (g_tree_lookup (section->renamed, path)) - 1 : -1;

  if (renamed >= 0)
    *item = (WgArchiveItem){ index->paths[renamed], strlen (index->paths[renamed]), renamed };
  else if (compare_with_item (get_sorted (section, place), &wanted) == 0)
    *item = make_item (section, place, wanted.length);
  else
    return FALSE;
  return TRUE;
}

static void
list_in_section (const Section *section, const WgArchiveItem *folder, GArray *items)
{
  gsize start = folder->length + (folder->length > 0);

  for (guint place = search (section, folder, 0), end = search (section, folder, 1); place < end;)
    {
      WgArchiveItem item =
          make_item (section, place, start + strcspn (get_sorted (section, place) + start, "/"));

      g_array_append_val (items, item);
      place = item.entry >= 0 ? place + 1 : search (section, &item, 1);
    }
}

GArray *
wg_archive_index_list (WgArchiveIndex *index, const WgArchiveItem *folder)
{
  g_return_val_if_fail (index != NULL && folder != NULL && folder->entry < 0, NULL);

  GArray *items = g_array_new (FALSE, FALSE, sizeof (WgArchiveItem));

  if (folder->length > 0)
    list_in_section (get_section (index, choose_section (folder->path)), folder, items);
  for (guint i = 0; folder->length == 0 && i < N_SECTIONS; i++)
    list_in_section (get_section (index, i), folder, items);
  return items;
}

GArray *
wg_archive_index_list_entries (WgArchiveIndex *index, const WgArchiveItem *folder)
{
  g_return_val_if_fail (index != NULL && folder != NULL, NULL);

  GArray *entries = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < index->count; i++)
    if (compare_with_item (wg_archive_index_get_path (index, i), folder) == 0)
      g_array_append_val (entries, i);
  return entries;
}
