#include "files/search/wg-search-path.h"

#include "base/wg-text.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

#define MOST_NAMED 6

struct _WgSearchPath
{
  GPtrArray *places;
  GPtrArray *missing;
};

WgSearchPath *
wg_search_path_new (void)
{
  WgSearchPath *search = g_atomic_rc_box_new (WgSearchPath);

  search->places = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  search->missing = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return search;
}

WgSearchPath *
wg_search_path_ref (WgSearchPath *search)
{
  g_return_val_if_fail (search != NULL, NULL);

  return g_atomic_rc_box_acquire (search);
}

static void
search_path_clear (gpointer search)
{
  g_ptr_array_unref (((WgSearchPath *) search)->places);
  g_ptr_array_unref (((WgSearchPath *) search)->missing);
}

void
wg_search_path_unref (WgSearchPath *search)
{
  g_return_if_fail (search != NULL);

  g_atomic_rc_box_release_full (search, search_path_clear);
}

static void
add_once (GPtrArray *list, const char *item)
{
  if (item != NULL && list->len < WG_MAX_SEARCH_PLACES &&
      !g_ptr_array_find_with_equal_func (list, item, g_str_equal, NULL))
    g_ptr_array_add (list, g_strdup (item));
}

void
wg_search_path_add (WgSearchPath *search, const char *place)
{
  g_return_if_fail (search != NULL);

  add_once (search->places, place);
}

static int
compare_strings (gconstpointer a, gconstpointer b)
{
  const char *first = *(const char *const *) a, *second = *(const char *const *) b;

  return g_ascii_strcasecmp (first, second) ?: strcmp (first, second);
}

void
wg_search_path_add_matching (WgSearchPath *search,
                             const char *folder,
                             const char *pattern,
                             gboolean last_first)
{
  g_return_if_fail (search != NULL && folder != NULL && pattern != NULL);

  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      if (!entry->is_folder && g_regex_match (regex, entry->name, 0, NULL))
        g_ptr_array_add (paths, g_build_filename (folder, entry->name, NULL));
    }
  /* The games compare letter by letter, so that pak10 comes before pak2. */
  g_ptr_array_sort (paths, compare_strings);
  for (guint i = 0; i < paths->len; i++)
    add_once (search->places, paths->pdata[last_first ? paths->len - 1 - i : i]);
}

void
wg_search_path_add_missing (WgSearchPath *search, const char *name)
{
  g_return_if_fail (search != NULL && name != NULL);

  add_once (search->missing, name);
}

const char *const *
wg_search_path_get_places (const WgSearchPath *search)
{
  g_return_val_if_fail (search != NULL, NULL);

  return (const char *const *) search->places->pdata;
}

const char *const *
wg_search_path_get_missing (const WgSearchPath *search)
{
  g_return_val_if_fail (search != NULL, NULL);

  return (const char *const *) search->missing->pdata;
}

/* A name from a file must not lead to the user's other files. The result starts with a slash. */
static char *
confine (const char *name)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');

  return g_canonicalize_filename (slashed + strspn (slashed, "/"), "/");
}

char *
wg_search_path_find (const WgSearchPath *search, const char *name)
{
  g_return_val_if_fail (search != NULL && name != NULL, NULL);

  g_autofree char *confined = confine (name);

  for (guint i = 0; confined[1] != '\0' && i < search->places->len; i++)
    {
      g_autofree char *path = wg_file_find (search->places->pdata[i], confined + 1);

      if (path != NULL && !wg_file_is_folder (path))
        return g_steal_pointer (&path);
    }
  return NULL;
}

char *
wg_search_path_find_any (const WgSearchPath *search, const char *stem, const char *extensions)
{
  g_return_val_if_fail (search != NULL && stem != NULL && extensions != NULL, NULL);

  g_auto (GStrv) each = g_strsplit (extensions, "|", -1);
  char *path = NULL;

  for (char **extension = each; *extension != NULL && path == NULL; extension++)
    {
      g_autofree char *name = g_strconcat (stem, ".", *extension, NULL);

      path = wg_search_path_find (search, name);
    }
  return path;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (strrchr (*(const char *const *) a, '/'),
                             strrchr (*(const char *const *) b, '/'));
}

GPtrArray *
wg_search_path_list (const WgSearchPath *search, const char *folder, const char *extensions)
{
  g_return_val_if_fail (search != NULL && folder != NULL && extensions != NULL, NULL);

  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);
  g_autofree char *confined = confine (folder);

  for (guint i = 0; i < search->places->len; i++)
    {
      g_autofree char *found = wg_file_find (search->places->pdata[i], confined + 1);
      g_autoptr (GPtrArray) entries = found != NULL ? wg_file_list (found, NULL) : NULL;

      for (guint j = 0; entries != NULL && j < entries->len; j++)
        {
          const WgFolderEntry *entry = entries->pdata[j];

          if (!entry->is_folder && wg_path_has_extension (entry->name, extensions) &&
              g_hash_table_add (seen, g_strdup (entry->name)))
            g_ptr_array_add (paths, g_build_filename (found, entry->name, NULL));
        }
    }
  g_ptr_array_sort (paths, compare_names);
  return paths;
}

/* The last two parts of a path are enough to tell a game's places apart. */
static const char *
get_tail (const char *path)
{
  const char *tail = path + strlen (path);

  for (int slashes = 0; tail > path && (tail[-1] != '/' || ++slashes < 2);)
    tail--;
  return tail;
}

static char *
join_names (const GPtrArray *paths)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (paths->len, MOST_NAMED); i++)
    {
      g_autofree char *shown = wg_path_display (get_tail (paths->pdata[i]));

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", shown);
    }
  if (paths->len > MOST_NAMED)
    g_string_append_printf (text,
                            /* Translators: this ends a list of folders and files. */
                            _ (" and %u more"), paths->len - MOST_NAMED);
  return g_string_free (text, FALSE);
}

char *
wg_search_path_describe (const WgSearchPath *search)
{
  g_return_val_if_fail (search != NULL, NULL);

  g_autofree char *places = join_names (search->places), *missing = join_names (search->missing);
  g_autofree char *looked = search->places->len > 0
                                ? g_strdup_printf (_ ("Waterglass looked in %s."), places)
                                : g_strdup (_ ("Waterglass found nowhere to look."));
  g_autofree char *lacking =
      search->missing->len > 0 ? g_strdup_printf (_ ("It could not find %s."), missing) : NULL;

  return g_strjoin (" ", looked, lacking, NULL);
}
