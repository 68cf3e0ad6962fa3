#include "files/wg-file-watch.h"

#include "files/wg-file.h"

static void
announce (gpointer data)
{
  WgFileWatch *watch = data;

  watch->timeout = 0;
  watch->changed (watch->owner);
}

static void
put_off_announcement (WgFileWatch *watch)
{
  gint64 now = g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND;

  if (watch->timeout == 0)
    watch->first_event_time = now;
  else if (watch->patience != 0 && now + watch->rest > watch->first_event_time + watch->patience)
    return;
  g_clear_handle_id (&watch->timeout, g_source_remove);
  watch->timeout = g_timeout_add_once (watch->rest, announce, watch);
}

static void
on_event (WgFileWatch *watch, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *name = g_file_get_basename (file);

  /* A monitor stays with a folder that is moved away, so one that is replaced needs a new one. The
   * owner sets its paths again when it is told. */
  gboolean is_replaced =
      watch->matters != NULL &&
      (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_DELETED) &&
      g_hash_table_remove (watch->monitors, g_file_peek_path (file));
  if (watch->matters == NULL || is_replaced || watch->matters (watch->owner, name))
    put_off_announcement (watch);
}

static void
monitor_free (gpointer monitor)
{
  g_signal_handlers_disconnect_matched (monitor, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_event, NULL);
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
add_monitor (WgFileWatch *watch, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = NULL;

  if (watch->matters == NULL)
    monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  else if (g_file_test (path, G_FILE_TEST_IS_DIR))
    monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_event), watch);
  g_hash_table_insert (watch->monitors, g_strdup (path), monitor);
}

static gboolean
is_unwanted (gpointer path, gpointer monitor, gpointer wanted)
{
  return !g_hash_table_contains (wanted, path);
}

void
wg_file_watch_set_all (WgFileWatch *watch, const char *const *paths)
{
  g_return_if_fail (watch != NULL && paths != NULL);

  g_autoptr (GHashTable) wanted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;

  for (guint i = 0; paths[i] != NULL; i++)
    g_hash_table_add (wanted, wg_file_dup_disk_path (paths[i]));
  if (watch->monitors == NULL)
    watch->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free);

  /* A monitor that stays misses no save that came while its file was being read. */
  g_hash_table_foreach_remove (watch->monitors, is_unwanted, wanted);
  if (g_hash_table_size (watch->monitors) == 0)
    g_clear_handle_id (&watch->timeout, g_source_remove);
  g_hash_table_iter_init (&iter, wanted);
  for (gpointer path; g_hash_table_iter_next (&iter, &path, NULL);)
    if (!g_hash_table_contains (watch->monitors, path))
      add_monitor (watch, path);
  if (paths[0] == NULL)
    g_clear_pointer (&watch->monitors, g_hash_table_unref);
}

void
wg_file_watch_set (WgFileWatch *watch, const char *path)
{
  wg_file_watch_set_all (watch, (const char *const[]){ path, NULL });
}
