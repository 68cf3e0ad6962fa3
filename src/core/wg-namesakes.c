#include "core/wg-namesakes.h"

#include "base/wg-path.h"

/* Counts the folders that every list has alike, from its start or from its end. */
static guint
count_shared (const GPtrArray *lists, gboolean from_end)
{
  GStrv first = lists->pdata[0];
  guint n_first = g_strv_length (first), shared = n_first;

  for (guint i = 1; i < lists->len; i++)
    {
      GStrv other = lists->pdata[i];
      guint n_other = g_strv_length (other), same = 0;

      while (same < MIN (shared, n_other) &&
             g_str_equal (first[from_end ? n_first - 1 - same : same],
                          other[from_end ? n_other - 1 - same : same]))
        same++;
      shared = same;
    }
  return shared;
}

static void
add_differences (GHashTable *differences, const GPtrArray *paths)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *folder = g_path_get_dirname (paths->pdata[i]);

      g_ptr_array_add (lists, g_strsplit (folder, G_DIR_SEPARATOR_S, -1));
    }

  guint head = count_shared (lists, FALSE), tail = count_shared (lists, TRUE);
  for (guint i = 0; i < paths->len; i++)
    {
      GStrv folders = lists->pdata[i];
      guint length = g_strv_length (folders);
      /* A path with no folder of its own is known by the last one that they share. */
      guint end = CLAMP (length - tail, MAX (head, 1), length), start = MIN (head, end - 1);
      g_autofree char **own = g_new0 (char *, end - start + 1);

      memcpy (own, folders + start, (end - start) * sizeof *own);
      g_autofree char *joined = g_strjoinv (G_DIR_SEPARATOR_S, own);
      g_hash_table_insert (differences, g_strdup (paths->pdata[i]), wg_path_display (joined));
    }
}

GHashTable *
wg_namesakes_find (const GPtrArray *nodes)
{
  g_return_val_if_fail (nodes != NULL, NULL);

  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < nodes->len; i++)
    {
      char *path = (char *) wg_node_get_info (nodes->pdata[i])->file;

      if (!g_hash_table_add (seen, path))
        continue;
      g_autofree char *name = g_path_get_basename (path);
      GPtrArray *paths = g_hash_table_lookup (by_name, name);
      if (paths == NULL)
        g_hash_table_insert (by_name, g_steal_pointer (&name), paths = g_ptr_array_new ());
      g_ptr_array_add (paths, path);
    }

  GHashTable *differences = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;
  GPtrArray *paths;
  for (g_hash_table_iter_init (&iter, by_name);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &paths);)
    if (paths->len > 1)
      add_differences (differences, paths);
  return differences;
}
