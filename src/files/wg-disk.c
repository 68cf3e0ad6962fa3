#include "files/wg-disk.h"

#include "base/wg-sandbox.h"
#include "base/wg-text.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

gboolean
wg_disk_list (const char *folder, GPtrArray *entries, GError **error)
{
  g_return_val_if_fail (folder != NULL && entries != NULL, FALSE);

  DIR *dir = opendir (folder);

  if (dir == NULL)
    {
      int code = errno;

      if (code != ENOENT || wg_sandbox_check_absence (folder, error))
        g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                     _ ("The folder cannot be read (%s). Check its path and permissions."),
                     g_strerror (code));
      return FALSE;
    }

  for (struct dirent *item; (item = readdir (dir)) != NULL;)
    {
      struct stat status;

      if (g_str_equal (item->d_name, ".") || g_str_equal (item->d_name, "..") ||
          fstatat (dirfd (dir), item->d_name, &status, 0) != 0 ||
          !(S_ISDIR (status.st_mode) || S_ISREG (status.st_mode)))
        continue;

      WgFolderEntry entry = { g_strdup (item->d_name), S_ISDIR (status.st_mode), status.st_size };
      g_ptr_array_add (entries, g_memdup2 (&entry, sizeof entry));
    }
  closedir (dir);
  return TRUE;
}

char *
wg_disk_find (const char *folder, const char *name)
{
  g_return_val_if_fail (folder != NULL && name != NULL, NULL);

  g_autofree char *exact = g_build_filename (folder, name, NULL);

  if (g_file_test (exact, G_FILE_TEST_EXISTS))
    return g_canonicalize_filename (exact, NULL);

  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *best = NULL;
  for (const char *item; dir != NULL && (item = g_dir_read_name (dir)) != NULL;)
    if (wg_text_case_equal (item, name) && (best == NULL || strcmp (item, best) < 0))
      {
        g_free (best);
        best = g_strdup (item);
      }
  return best != NULL ? g_build_filename (folder, best, NULL) : NULL;
}
