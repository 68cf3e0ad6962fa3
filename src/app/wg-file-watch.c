#include "app/wg-file-watch.h"

/* A program saves in several writes, so we wait for it to fall silent. */
#define SETTLE_MILLISECONDS 250

static gboolean
announce (gpointer data)
{
  WgFileWatch *watch = data;

  watch->settling = 0;
  watch->changed (watch->owner);
  return G_SOURCE_REMOVE;
}

static void
on_event (WgFileWatch *watch)
{
  g_clear_handle_id (&watch->settling, g_source_remove);
  watch->settling = g_timeout_add (SETTLE_MILLISECONDS, announce, watch);
}

void
wg_file_watch_set (WgFileWatch *watch, const char *path)
{
  /* A monitor that stays misses no save that came while the file was being read. */
  if (g_strcmp0 (watch->path, path) == 0)
    return;
  if (watch->monitor != NULL)
    {
      g_signal_handlers_disconnect_by_data (watch->monitor, watch);
      g_file_monitor_cancel (watch->monitor);
    }
  g_clear_object (&watch->monitor);
  g_clear_handle_id (&watch->settling, g_source_remove);
  g_free (watch->path);
  watch->path = g_strdup (path);

  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  watch->monitor =
      file != NULL ? g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
  if (watch->monitor != NULL)
    g_signal_connect_swapped (watch->monitor, "changed", G_CALLBACK (on_event), watch);
}
