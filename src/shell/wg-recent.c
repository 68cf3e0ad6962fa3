#include "shell/wg-recent.h"

#include "base/wg-path.h"
#include "files/wg-file.h"

#define APPLICATION "waterglass"

void
wg_recent_add (const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL), *name = wg_path_display_name (path);
  GtkRecentData data = {
    .display_name = name,
    .mime_type = (char *) (g_file_test (path, G_FILE_TEST_IS_DIR) ? "inode/directory"
                                                                  : "application/octet-stream"),
    .app_name = (char *) APPLICATION,
    .app_exec = (char *) APPLICATION " %u",
  };

  /* This is the main thread, so an archive is not looked into. */
  g_autofree char *on_disk = wg_file_dup_disk_path (path);
  if (uri != NULL && g_file_test (on_disk, G_FILE_TEST_EXISTS))
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
wg_recent_list (guint limit)
{
  GList *items =
      g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_ages);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (GList *item = items; item != NULL && paths->len < limit; item = item->next)
    {
      char *path = gtk_recent_info_has_application (item->data, APPLICATION)
                       ? g_filename_from_uri (gtk_recent_info_get_uri (item->data), NULL, NULL)
                       : NULL;

      if (path != NULL)
        g_ptr_array_add (paths, path);
    }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return paths;
}

void
wg_recent_remove (const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  if (uri != NULL)
    gtk_recent_manager_remove_item (gtk_recent_manager_get_default (), uri, NULL);
}
