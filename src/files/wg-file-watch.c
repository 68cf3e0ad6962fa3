#include "files/wg-file-watch.h"

static void
announce (gpointer data)
{
  WgFileWatch *watch = data;

  watch->resting = 0;
  watch->changed (watch->owner);
}

static void
on_event (WgFileWatch *watch)
{
  g_clear_handle_id (&watch->resting, g_source_remove);
  watch->resting = g_timeout_add_once (watch->rest, announce, watch);
}

static void
monitor_free (gpointer monitor)
{
  g_signal_handlers_disconnect_matched (monitor, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_event, NULL);
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static gboolean
is_unwanted (gpointer path, gpointer monitor, gpointer paths)
{
  return !g_strv_contains (paths, path);
}

static void
add (WgFileWatch *watch, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_event), watch);
  g_hash_table_insert (watch->monitors, g_strdup (path), monitor);
}

void
wg_file_watch_set_all (WgFileWatch *watch, const char *const *paths)
{
  if (watch->monitors == NULL)
    watch->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free);
  /* A monitor that stays misses no save that came while its file was being read. */
  g_hash_table_foreach_remove (watch->monitors, is_unwanted, (gpointer) paths);
  if (g_hash_table_size (watch->monitors) == 0)
    g_clear_handle_id (&watch->resting, g_source_remove);
  for (guint i = 0; paths[i] != NULL; i++)
    if (!g_hash_table_contains (watch->monitors, paths[i]))
      add (watch, paths[i]);
  if (paths[0] == NULL)
    g_clear_pointer (&watch->monitors, g_hash_table_unref);
}

void
wg_file_watch_set (WgFileWatch *watch, const char *path)
{
  wg_file_watch_set_all (watch, (const char *const[]){ path, NULL });
}
