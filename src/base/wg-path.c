#include "base/wg-path.h"

#include "base/wg-sandbox.h"
#include "base/wg-text.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

#define LONGEST_NAME 200

char *
wg_path_display (const char *path)
{
  g_autofree char *display = g_filename_display_name (path);

  return wg_text_make_visible (display);
}

char *
wg_path_display_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return wg_path_display (name);
}

char *
wg_path_dup_stem (const char *path)
{
  char *name = g_path_get_basename (path);
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

const char *
wg_path_get_extension (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && strchr (dot, '/') == NULL ? dot + 1 : "";
}

gboolean
wg_path_has_extension (const char *path, const char *extensions)
{
  const char *extension = wg_path_get_extension (path);
  gsize length = strlen (extension);

  for (const char *at = extensions;; at++)
    {
      if (strcspn (at, "|") == length && g_ascii_strncasecmp (at, extension, length) == 0)
        return TRUE;
      if ((at = strchr (at, '|')) == NULL)
        return FALSE;
    }
}

const char *
wg_path_get_relative (const char *folder, const char *path)
{
  gsize length = strlen (folder);

  while (length > 0 && folder[length - 1] == '/')
    length--;
  if (strncmp (folder, path, length) != 0 || (path[length] != '/' && path[length] != '\0'))
    return NULL;
  return path + length + (path[length] == '/');
}

static void
entry_free (gpointer data)
{
  WgFolderEntry *entry = data;

  g_free (entry->name);
  g_free (entry);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const WgFolderEntry *first = *(WgFolderEntry *const *) a, *second = *(WgFolderEntry *const *) b;

  return wg_text_compare_naturally (first->name, second->name)
             ?: strcmp (first->name, second->name);
}

GPtrArray *
wg_path_list (const char *folder, GError **error)
{
  DIR *dir = opendir (folder);

  if (dir == NULL)
    {
      int code = errno;

      if (code == ENOENT && !wg_sandbox_check_absence (folder, error))
        return NULL;
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                   _ ("The folder cannot be read (%s). Check its path and permissions."),
                   g_strerror (code));
      return NULL;
    }

  GPtrArray *entries = g_ptr_array_new_with_free_func (entry_free);
  for (struct dirent *item; (item = readdir (dir)) != NULL;)
    {
      struct stat status;

      if (g_str_equal (item->d_name, ".") || g_str_equal (item->d_name, "..") ||
          fstatat (dirfd (dir), item->d_name, &status, 0) != 0 ||
          !(S_ISDIR (status.st_mode) || S_ISREG (status.st_mode)))
        continue;

      WgFolderEntry *entry = g_new (WgFolderEntry, 1);
      *entry = (WgFolderEntry){ g_strdup (item->d_name), S_ISDIR (status.st_mode), status.st_size };
      g_ptr_array_add (entries, entry);
    }
  closedir (dir);
  g_ptr_array_sort (entries, compare_entries);
  return entries;
}

static char *
find_part (const char *folder, const char *name)
{
  g_autofree char *exact = g_build_filename (folder, name, NULL);

  if (g_file_test (exact, G_FILE_TEST_EXISTS))
    return g_canonicalize_filename (exact, NULL);

  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *best = NULL;
  for (const char *item; dir != NULL && (item = g_dir_read_name (dir)) != NULL;)
    if (wg_text_equal_blind (item, name) && (best == NULL || strcmp (item, best) < 0))
      {
        g_free (best);
        best = g_strdup (item);
      }
  return best != NULL ? g_build_filename (folder, best, NULL) : NULL;
}

char *
wg_path_find (const char *folder, const char *relative)
{
  g_auto (GStrv) parts = g_strsplit_set (relative, "/\\", -1);
  char *path = g_strdup (folder);

  for (guint i = 0; parts[i] != NULL && path != NULL; i++)
    {
      g_autofree char *parent = path;

      path = find_part (parent, parts[i]);
    }
  return path;
}

char *
wg_path_escape_name (const char *name)
{
  GString *safe = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at++)
    if ((guchar) *at < 0x20 || strchr ("/\\:*?\"<>|%", *at) != NULL || (*at == '.' && at == name))
      g_string_append_printf (safe, "%%%02X", (guchar) *at);
    else
      g_string_append_c (safe, *at);

  if (safe->len == 0)
    g_string_append (safe, "%00");
  g_autofree char *whole = g_string_free (safe, FALSE);
  return wg_path_shorten_name (whole);
}

char *
wg_path_shorten_name (const char *name)
{
  int cut = LONGEST_NAME;

  if (strlen (name) <= LONGEST_NAME)
    return g_strdup (name);
  while (cut > 0 && (name[cut] & 0xC0) == 0x80)
    cut--;
  return g_strdup_printf ("%.*s~%08x", cut, name, g_str_hash (name));
}

char *
wg_path_dup_program_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  return g_path_get_dirname (program ?: "/");
}
